import type { Overview } from '../analysis/overview.ts';
import type { Traces } from '../figures/trace/traces.ts';
import type { PublishedSource } from '../result/published-schema.ts';
import type { Result, Run } from '../result/schema.ts';

/** All that a chapter draws from. Choosing another machine makes a new one. */
export interface View {
  run: Run;
  /** The chosen run and its other half, with mitigations on and off. */
  pair: { on: Run; off: Run } | null;
  overview: Omit<Overview, 'defaultRun' | 'defaultPair'>;
  published: PublishedSource[];
  traces: Traces;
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
