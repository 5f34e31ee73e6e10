/** The traces that a page carries, and how it finds its way among them. */
import { greatest } from 'd3-array';
import type { PackedPath } from '$lib/data/trace-files.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';
import { referenceCpu, type TraceKey } from '$lib/domain/trace/set.ts';

export interface Traces {
  index: TraceSummary[];
  /** Those of the page's first state. The rest are fetched. */
  paths: PackedPath[];
}

const PARTS = ['call', 'cpu', 'kernel', 'setting'] as const;

/** The trace that has all of `change`, and keeps most of `from`. */
export function withChange(
  index: TraceSummary[],
  from: TraceKey,
  change: Partial<TraceKey>
): TraceSummary | undefined {
  return greatest(
    index.filter((trace) => PARTS.every((part) => trace[part] === (change[part] ?? trace[part]))),
    (trace) => PARTS.reduce((score, part) => 2 * score + Number(trace[part] === from[part]), 0)
  );
}

/** The same call on the same kernel and CPU, with mitigations on and off. Empty if either lacks. */
export function onAndOff(index: TraceSummary[], key: TraceKey | undefined): TraceSummary[] {
  const pair = (['default', 'off'] as const).flatMap(
    (setting) => (key && withChange(index, key, { ...key, setting })) ?? []
  );
  return pair.length === 2 ? pair : [];
}

export const cpuOptions = (index: TraceSummary[]) =>
  [...new Set(index.map(({ cpu }) => cpu))].map((value) => ({
    value,
    label: referenceCpu(value).name
  }));

export const SETTINGS = [
  { value: 'off', label: 'Off' },
  { value: 'default', label: 'Mitigations on' }
] as const;
