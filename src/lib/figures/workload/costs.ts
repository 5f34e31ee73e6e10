/** All that the figure says of one program's calls. */
import type { BarRow, Table } from '$lib/charts/types.ts';
import { isProfile, OTHERS, shortened, total } from '$lib/domain/program/program.ts';
import type { Call, Program } from '$lib/domain/program/program.ts';
import { formatBytes, formatCount, formatShare, formatTime } from '$lib/domain/text/units.ts';

const LISTED = 4;

const noteOf = ({ count, errors, typicalBytes, waitingNs }: Call) =>
  [
    formatCount(count) + (count === 1 ? ' call' : ' calls'),
    typicalBytes ? ` of ${formatBytes(typicalBytes)}` : '',
    errors >= 0.1 * count ? `, ${formatShare(errors / count)} fail` : '',
    waitingNs ? `, waiting ${formatTime(waitingNs)}` : ''
  ].join('');

/** Any but the first is left out if it would be all zeros. */
const COLUMNS: [string, (call: Call) => number, (value: number) => string | number][] = [
  ['Count', ({ count }) => count, Number],
  ['Errors', ({ errors }) => errors, Number],
  ['Moved nothing', ({ empty }) => empty, Number],
  ['Each', ({ ns, count }) => ns / count, formatTime],
  ['All', ({ ns }) => ns, formatTime],
  ['Waiting', ({ waitingNs }) => waitingNs, formatTime],
  ['Batching saves', ({ savesNs }) => savesNs, formatTime]
];

/** A profile has its own prices. A pasted count gets a floor: a null call of `callNs` for each. */
export function costsOf(program: Program, cpuNs: number | undefined, callNs: number) {
  const profiled = isProfile(program);
  const calls = program.calls.map((each) => ({
    ...each,
    name: program.source === 'number' && each.name !== OTHERS ? `call ${each.name}` : each.name,
    ns: profiled ? each.ns : each.count * callNs
  }));
  const [count, ns] = [total(calls, 'count'), total(calls, 'ns')];

  const notable = calls.filter((each) => each.ns + each.waitingNs >= 0.02 * ns).length;
  const rows: BarRow[] = shortened(calls, Math.min(LISTED, notable)).map((each) => ({
    label: each.name,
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
    rows: calls.map((each) => [each.name, ...columns.map(([, of, format]) => format(of(each)))])
  };

  // Calls that outlast their program have no share of it: the time is of other work, or another CPU.
  const outlasts = !!cpuNs && ns > (profiled ? 1.25 : 1) * cpuNs;
  const amount =
    cpuNs && !outlasts ? `${formatShare(Math.min(1, ns / cpuNs))} of its CPU time` : formatTime(ns);
  const made = `${formatCount(count)} ${count === 1 ? 'call takes' : 'calls take'}`;
  return { title: `${made} ${profiled ? 'about' : 'at least'} ${amount}`, rows, table, outlasts };
}
