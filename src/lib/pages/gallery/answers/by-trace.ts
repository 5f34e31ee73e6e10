/** The third answer: how many instructions a null call runs, with mitigations and without. */
import { greatest, least } from 'd3-array';
import { formatNumber } from '$lib/domain/text/units.ts';
import { NULL_CALL } from '$lib/domain/trace/calls.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';
import { referenceCpu, traceId, type Series } from '$lib/domain/trace/set.ts';

export interface TracedCount {
  cpu: string;
  kernel: Series;
  on: number;
  off: number;
  ids: [off: string, on: string];
}

export const tracedCounts = (index: TraceSummary[]): TracedCount[] =>
  index
    .filter(({ call, setting }) => call === NULL_CALL && setting === 'default')
    .flatMap((on) => {
      const off = index.find(({ id }) => id === traceId({ ...on, setting: 'off' }));
      const cpu = referenceCpu(on.cpu).name;
      if (!off) return [];
      const ids: TracedCount['ids'] = [off.id, on.id];
      return { cpu, kernel: on.kernel, on: on.instructions, off: off.instructions, ids };
    });

/** `counts` are of one kernel. */
export function tracedTitle(counts: TracedCount[]): string {
  const added = ({ on, off }: TracedCount) => on - off;
  const [low, high] = [least(counts, added), greatest(counts, added)];
  if (!low || !high) return 'Nothing was traced on this kernel';
  return `On Linux ${low.kernel}, mitigations add from ${formatNumber(added(low))} to ${formatNumber(added(high))} instructions to a call, by CPU`;
}
