/** All that the figure says of one program. */
import { formatBytes, formatCount, formatShare, formatTime } from '../text/units.ts';
import type { BarRow, Segment } from '../../charts/types.ts';
import { mainCause, suspectsHook } from './advice.ts';
import { savedBy, type Priced } from './price.ts';
import { isProfile, OTHERS, shortened, total, type Call, type Program } from './program.ts';
import { REMEDIES, type Cause } from './remedies.ts';

/** Untraced. */
export interface CpuTime {
  cpuNs: number;
  systemNs: number;
}

const LISTED = 4;

function causesOf(program: Program, calls: Call[], time: CpuTime): Cause[] {
  if (program.source !== 'name' && !isProfile(program)) return ['unnamed'];
  const evidence = { ...program, ...time, calls, complete: program.source !== 'proc' };
  return suspectsHook(evidence) ? [mainCause(evidence), 'hook'] : [mainCause(evidence)];
}

const noteOf = ({ count, errors, typicalBytes }: Call) =>
  [
    formatCount(count),
    typicalBytes ? ` of ${formatBytes(typicalBytes)}` : '',
    errors >= 0.1 * count ? `, ${formatShare(errors / count)} fail` : ''
  ].join('');

export function verdictOn(program: Program, priced: Priced, time: CpuTime | null, batch: number) {
  const count = total(priced.calls, 'count');
  const pricedNs = total(priced.calls, 'ns');
  // The calls cannot have taken longer than the program.
  const fit = time && pricedNs > time.cpuNs ? time.cpuNs / pricedNs : 1;
  const calls = priced.calls.map((each) => ({
    ...each,
    ns: each.ns * fit,
    savesNs: each.savesNs * fit
  }));
  const callsNs = pricedNs * fit;
  const crossingNs = Math.min(priced.crossingNs * fit, callsNs);
  const savesNs = savedBy(calls, batch);
  const causes = time ? causesOf(program, calls, time) : [];
  const amount = (ns: number) => (time?.cpuNs ? formatShare(ns / time.cpuNs) : formatTime(ns));

  function segments(ns: number, crossing: number, rest = 0): Segment[] {
    return [
      { value: Math.min(ns, crossing), tone: 'crossing' },
      { value: Math.max(0, ns - crossing), tone: 'kernel' },
      { value: rest, tone: 'code' }
    ];
  }
  const notable = calls.filter(({ ns }) => ns >= 0.02 * callsNs).length;
  const rows: BarRow[] = shortened(calls, Math.min(LISTED, notable)).map((each) => ({
    label: program.source === 'number' && each.name !== OTHERS ? `call ${each.name}` : each.name,
    note: noteOf(each),
    text: formatTime(each.ns),
    segments: segments(each.ns, (crossingNs * each.count) / count)
  }));
  const whole = (label: string, cpuNs: number, saved: number): BarRow => ({
    label,
    text: formatTime(cpuNs - saved),
    emphasis: true,
    segments: segments(callsNs - saved, crossingNs * (1 - saved / callsNs || 0), cpuNs - callsNs)
  });
  const batches = causes.includes('batch');
  if (time && batches) rows.unshift(whole(`in batches of ${batch}`, time.cpuNs, savesNs));
  if (time) rows.unshift(whole('CPU time', time.cpuNs, 0));

  const made = `${formatCount(count)} ${count === 1 ? 'call takes' : 'calls take'}`;
  return {
    finding: causes[0]
      ? `${made} about ${amount(callsNs)} of its CPU time: ${REMEDIES[causes[0]].verdict}`
      : `${made} about ${formatTime(callsNs)}. Against how much CPU time?`,
    calls,
    rows,
    causes,
    crossing: amount(crossingNs),
    withWork: amount(callsNs),
    saves: amount(savesNs),
    /** The prices come to well over the CPU time, so the two cannot be of the same work. */
    overpriced: fit < 0.8
  };
}
