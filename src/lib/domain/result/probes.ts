/** What the benchmark's ids are called on the site. An id outside the catalogue shows as it is. */
import { CATALOGUE, SWEEP_FAMILIES } from './probe-catalogue.ts';
import type { Result } from './schema.ts';

/** The name of a probe or a sweep. */
export const probeLabel = (id: string): string => CATALOGUE.get(id)?.label ?? id;

/** A sweep's short name among the others of its family. */
const lineName = (id: string): string => CATALOGUE.get(id)?.line ?? probeLabel(id);

/** The sweeps that a run has of one family, in the catalogue's order. */
export const sweepLines = ({ sweeps }: Result, family: object) =>
  Object.keys(family).flatMap((id) =>
    sweeps[id] ? { id, name: lineName(id), sweep: sweeps[id] } : []
  );

export const COPY_SOURCES = Object.entries(SWEEP_FAMILIES.Copying).map(([id, { line }]) => ({
  value: id as keyof typeof SWEEP_FAMILIES.Copying,
  label: line
}));
