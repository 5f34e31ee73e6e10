import { sweepLines } from '$lib/domain/result/probes.ts';
import { CATALOGUE, SWEEP_FAMILIES } from '$lib/domain/result/probe-catalogue.ts';
import type { Result } from '$lib/domain/result/schema.ts';

/** Copies are left out, as they have their own figure. An unknown sweep is a family by itself. */
export function sweepFamilies(result: Result) {
  const known = Object.entries(SWEEP_FAMILIES)
    .filter(([, family]) => family !== SWEEP_FAMILIES.Copying)
    .map(([heading, family]) => ({ heading, lines: sweepLines(result, family) }));
  const strangers = Object.entries(result.sweeps)
    .filter(([id]) => !CATALOGUE.has(id))
    .map(([id, sweep]) => ({ heading: id, lines: [{ id, name: 'time', sweep }] }));
  return [...known, ...strangers].filter(({ lines }) => lines.length > 0);
}
