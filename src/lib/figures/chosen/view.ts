import type { Overview } from '$lib/domain/crowd/overview.ts';
import type { Result, Run } from '$lib/domain/result/schema.ts';

/** The runs that a page draws from. Choosing another machine makes a new one. */
export interface View {
  run: Run;
  /** Whether the run is the reader's, or was sent to them in a link. */
  isOwn: boolean;
  /** For a figure with a row a machine: the gallery's CPUs and the chosen run, fastest first. */
  rows: Run[];
  /** The chosen run and its other half, with mitigations on and off. */
  pair: { on: Run; off: Run } | null;
  overview: Overview;
}

/** Needs a run made with `--sample`. A refusal is under the same id in `skipped`. */
export const SAMPLING = 'sampling';

const holds = ({ probes, sweeps, sampled }: Result, id: string): boolean =>
  id === SAMPLING ? Boolean(sampled) : id in probes || id in sweeps;

/** Whether a run has all these probes or sweeps. */
export const hasProbes = ({ result }: Run, ids: readonly string[]): boolean =>
  ids.every((id) => holds(result, id));

/** Why the chosen run cannot draw a figure that needs these. */
export function whyLacking({ result }: Run, ids: readonly string[]): string {
  const refusal = ids.map((id) => result.skipped[id]).find(Boolean);
  if (ids.includes(SAMPLING)) {
    return `The chosen run was not sampled (${refusal ?? 'that takes syscost run --sample'})`;
  }
  if (refusal) return `The chosen machine could not run this probe (${refusal})`;
  return result.run.mode === 'quick'
    ? 'The chosen run was a quick one, without these probes'
    : 'The chosen run lacks these probes';
}
