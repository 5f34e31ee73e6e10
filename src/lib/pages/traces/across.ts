/** The null call across kernels, and other calls against it. */
import { greatest, least, sort } from 'd3-array';
import { listed } from '$lib/domain/text/lists.ts';
import { formatNumber, formatRatio } from '$lib/domain/text/units.ts';
import type { Segment, Table } from '$lib/charts/types.ts';
import { instructionCount, TONES } from '$lib/figures/call-path/words.ts';
import { CALLS, NULL_CALL } from '$lib/domain/trace/calls.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';
import { PURPOSES, type Purpose } from '$lib/domain/trace/purposes.ts';
import { MAIN_CPU, MAIN_KERNEL, type CpuId, type Setting } from '$lib/domain/trace/set.ts';
import { usualPair } from './side-by-side.ts';

/** Oldest first, as the index has them. */
export const acrossKernels = (index: TraceSummary[], cpu: CpuId, setting: Setting) =>
  index.filter((its) => its.call === NULL_CALL && its.cpu === cpu && its.setting === setting);

export const acrossCalls = (index: TraceSummary[], setting: Setting) =>
  sort(
    index.filter(
      (its) => its.kernel === MAIN_KERNEL && its.cpu === MAIN_CPU && its.setting === setting
    ),
    ({ instructions }) => instructions
  );

/** The ids of the paths in the page's first state. */
export const firstShown = (index: TraceSummary[]): string[] => [
  ...new Set(
    [...usualPair(index), ...acrossKernels(index, MAIN_CPU, 'default')].map(({ id }) => id)
  )
];

export function kernelsTitle(series: TraceSummary[]): string {
  const [first, last] = [series[0], series.at(-1)];
  if (!first || !last) return '';
  const [from, to] = [first.instructions, last.instructions];
  const verb = to > from ? 'grew' : to < from ? 'shrank' : 'went';
  const steps = series.slice(1).map(({ kernel, instructions }, at) => ({
    kernel,
    change: instructions - (series[at] as TraceSummary).instructions
  }));
  const largest = (to >= from ? greatest : least)(steps, ({ change }) => change);
  const isMost = largest && steps.length > 1 && largest.change / (to - from) > 0.5 && to !== from;
  return (
    `From Linux ${first.kernel} to ${last.kernel} the null call ${verb} from ${formatNumber(from)} to ${instructionCount(to)}` +
    (isMost ? `, with the largest step at ${largest.kernel}` : '')
  );
}

export function callsTitle(calls: TraceSummary[]): string {
  const floor = calls.find(({ call }) => call === NULL_CALL)?.instructions;
  const [first, ...others] = calls
    .filter(({ call }) => call === 'read' || call === 'stat' || call === 'read-blocking')
    .map(({ call, instructions }) => [CALLS[call].name, formatRatio(instructions / (floor ?? 1))]);
  if (!floor || !first) return 'The instructions that each call runs in the kernel';
  const rest = others.map((each) => each.join(' '));
  return `Beside the null call’s ${instructionCount(floor)}, ${listed([`${first.join(' runs ')} as many`, ...rest])}`;
}

export const COUNTED = (Object.keys(PURPOSES) as Purpose[]).filter((purpose) => purpose !== 'user');

export const purposeSegments = ({ purposes }: TraceSummary): Segment[] =>
  COUNTED.map((purpose) => ({ value: purposes[purpose], tone: TONES[purpose] }));

export const purposeTable = (
  heading: string,
  traces: TraceSummary[],
  nameOf: (trace: TraceSummary) => string
): Table => ({
  columns: [heading, 'In the kernel', ...COUNTED.map((purpose) => PURPOSES[purpose])],
  rows: traces.map((trace) => [
    nameOf(trace),
    trace.instructions,
    ...COUNTED.map((purpose) => trace.purposes[purpose])
  ])
});
