/** All that the figure says of one program's calls. */
import { sort } from 'd3-array';
import type { BarRow, Table } from '$lib/charts/types.ts';
import { coverageOf, withOperations } from '$lib/domain/cost/nearest-operation.ts';
import { pricedAs, signedTime, type WorkloadChange } from '$lib/domain/crowd/upgrade/workload.ts';
import { isProfile, shortened, total } from '$lib/domain/program/program.ts';
import type { Call, Program } from '$lib/domain/program/program.ts';
import type { Result } from '$lib/domain/result/schema.ts';
import { formatBytes, formatCount, formatShare, formatTime } from '$lib/domain/text/units.ts';

const LISTED = 4;

const callsWords = (count: number) => formatCount(count) + (count === 1 ? ' call' : ' calls');

/** "12,000 to 19,000" or "at least 12,000", rounded outwards to two figures. */
function rangeWords({ low = 0, high = 0 }: Pick<Program, 'low' | 'high'>): string {
  const rounded = (count: number, round: (value: number) => number) => {
    const step = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
    return formatCount(round(count / step) * step);
  };
  if (high && high < 1.001 * low) return `about ${rounded(low, Math.round)}`;
  const from = rounded(low, Math.floor);
  return high ? `${from} to ${rounded(high, Math.ceil)}` : `at least ${from}`;
}

const labelOf = ({ name, target }: { name: string; target?: string }) =>
  (/^\d+$/.test(name) ? `call ${name}` : name) + (target ? ` (${target})` : '');

const noteOf = ({ count, errors, typicalBytes, ns, waitingNs, low, high }: Call) =>
  [
    low ? `${rangeWords({ low, high })} calls` : callsWords(count),
    typicalBytes ? ` of ${formatBytes(typicalBytes)}` : '',
    errors >= 0.1 * count ? `, ${formatShare(errors / count)} fail` : '',
    waitingNs > Math.max(ns / 10, 1e7) ? `, waiting ${formatTime(waitingNs)}` : ''
  ].join('');

/** A column is left out if it would be all zeros. */
const COLUMNS: [string, (call: Call) => number, (value: number) => string | number][] = [
  ['Count', ({ count }) => count, Number],
  ['At least', ({ low }) => low, (low) => low || ''],
  ['At most', ({ high }) => high, (high) => high || ''],
  ['Errors', ({ errors }) => errors, Number],
  ['Moved nothing', ({ empty }) => empty, Number],
  ['Each', ({ ns, count }) => ns / count, formatTime],
  ['All', ({ ns }) => ns, formatTime],
  ['Waiting', ({ waitingNs }) => waitingNs, formatTime],
  ['Batching saves', ({ savesNs }) => savesNs, formatTime]
];

/** A profile has its own prices. A pasted count is priced by the nearest operations of `run`. */
export function costsOf(program: Program, cpuNs: number | undefined, { probes }: Result) {
  const profiled = isProfile(program);
  const matched = withOperations(program.calls, (probe) => !!probes[probe]?.ns);
  const priced = matched.map((each) => ({
    ...each,
    ns: each.times * (probes[each.operation]?.ns ?? 0)
  }));
  const calls = profiled ? program.calls : sort(priced, ({ ns }) => -ns);
  const [count, ns] = [total(calls, 'count'), total(calls, 'ns')];
  const coverage = coverageOf(priced);

  const notable = calls.filter((each) => each.ns + each.waitingNs >= 0.02 * ns).length;
  const rows: BarRow[] = shortened(calls, Math.min(LISTED, notable)).map((each) => ({
    label: labelOf(each),
    note: noteOf(each),
    text: formatTime(each.ns),
    segments: [{ value: each.ns, tone: 'kernel' }]
  }));
  if (cpuNs)
    rows.unshift({
      label: 'Its CPU time',
      text: formatTime(cpuNs),
      emphasis: true,
      segments: [
        { value: Math.min(ns, cpuNs), tone: 'kernel' },
        { value: cpuNs - ns, tone: 'code' }
      ]
    });

  const columns = COLUMNS.filter(([, valueOf], place) => place === 0 || calls.some(valueOf));
  const table: Table = {
    columns: [program.source === 'process' ? 'Process' : 'Call', ...columns.map(([name]) => name)],
    rows: calls.map((each) => [labelOf(each), ...columns.map(([, of, format]) => format(of(each)))])
  };

  // If the calls outlast their program, its time is of other work or another CPU, so no share is given.
  const outlasts = !!cpuNs && ns > (profiled ? 1.25 : 1) * cpuNs;
  const amount =
    cpuNs && !outlasts ? `${formatShare(Math.min(1, ns / cpuNs))} of its CPU time` : formatTime(ns);
  const takes = `${count === 1 ? 'takes' : 'take'} ${profiled || coverage > 0.5 ? 'about' : 'at least'}`;
  const counted = program.low ? `${rangeWords(program)} calls` : callsWords(count);
  const title = `${counted.replace(/^a/, 'A')} ${takes} ${amount}`;
  return { title, rows, table, outlasts, coverage };
}

/** The calls that change most with a move, each as what both machines spend and what one adds. */
export function moveOf({ calls }: WorkloadChange, from: string, to: string) {
  const least = 0.01 * Math.abs(calls[0]?.changeNs ?? 0);
  const notable = calls.filter(({ changeNs }) => Math.abs(changeNs) >= least);
  const rows: BarRow[] = notable.slice(0, LISTED + 1).map((each) => ({
    label: labelOf(each),
    note: `${callsWords(each.count)}, priced as “${pricedAs(each)}”`,
    text: signedTime(each.changeNs),
    segments: [
      { value: each.beforeNs + Math.min(0, each.changeNs), tone: 'neutral' },
      { value: Math.abs(each.changeNs), tone: 'kernel', hollow: each.changeNs < 0 }
    ]
  }));
  const table: Table = {
    columns: ['Call', 'Count', 'Priced as', `On ${from}`, `On ${to}`],
    rows: calls.map((each) => [
      labelOf(each),
      each.count,
      pricedAs(each),
      ...[0, each.changeNs].map((added) => formatTime(each.beforeNs + added))
    ])
  };
  return { rows, table };
}
