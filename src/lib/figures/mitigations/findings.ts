/** What mitigations cost, worded so that it holds for any machines. */
import { greatest, least } from 'd3-array';
import { isMostlyNamed, shareOf } from '$lib/domain/cost/causes.ts';
import { copyCurve } from '$lib/domain/cost/copy.ts';
import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { mitigationState } from '$lib/domain/machine/mitigations-state.ts';
import { fullName, mitigationsNamed } from '$lib/domain/machine/mitigations.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { inSentence, listed } from '$lib/domain/text/words.ts';
import { formatShare, formatTime, roughly } from '$lib/domain/text/units.ts';
import type { CausesById } from '$lib/domain/cost/causes.ts';
import { explained, type Explained } from '../breakdown/findings.ts';
import { cpuOf } from '../cpu-of.ts';
import type { OnOff } from './on-off.ts';

export const offText = ({ offNs, basis }: OnOff): string =>
  basis === 'estimated' ? `about ${formatTime(roughly(offNs))}` : formatTime(offNs);

/** `row` is the run's machine's, if it has one. */
export function onOffTitle(run: Run, row?: OnOff): string {
  const cpu = cpuOf(run);
  if (!row)
    return mitigationState(run.result.machine) === 'off'
      ? `Mitigations were off on ${cpu}: a run with them on would show their cost`
      : `Only a run with mitigations off can show their cost on ${cpu}`;
  const without = row.only ? `With ${row.only}` : 'With mitigations off';
  const takes = row.basis === 'estimated' ? 'would take' : 'takes';
  return isReallyMore(row.onNs / row.offNs)
    ? `${without}, a call on ${cpu} ${takes} ${offText(row)} instead of ${formatTime(row.onNs)}`
    : `${without}, a call on ${cpu} ${takes} about as long`;
}

/** The share of a copy that goes on mitigations, from the copy curve of the run that has them on. */
export function copySentence(chosen: Run, { run: on, onNs, offNs }: OnOff): string {
  // A row may hold the chosen run without its sweeps.
  const run = on.id === chosen.id ? chosen : on;
  const [small, large] = [2 ** 12, 2 ** 20].map((size) => {
    const round = copyCurve(run.result).find(({ bytes }) => bytes === size);
    // A round is one read and one write.
    return round && formatShare(Math.min(1, (2 * (onNs - offNs)) / round.ns));
  });
  if (!small || !large || !isReallyMore(onNs / offNs)) return '';
  return `Real work dilutes their cost. On ${cpuOf(run)} they take about ${small} of copying a file in 4\u00a0KiB reads and writes, and ${large} in 1\u00a0MiB ones.`;
}

const namedIn = ({ parts }: Explained) =>
  parts
    .filter(({ kind }) => kind === 'mitigation')
    .flatMap(({ mitigations }) => mitigationsNamed(mitigations))
    .map((each) => inSentence(fullName(each)));

/** What the slowest machine pays for, against the fastest. Empty unless mitigations are the reason. */
export function whySlowest(runs: Run[], causes: CausesById): string {
  const machines = explained(runs, causes).filter(isMostlyNamed);
  const [slow, fast] = [greatest(machines, ({ ns }) => ns), least(machines, ({ ns }) => ns)];
  if (!slow || !fast || !isReallyMore(slow.ns / fast.ns) || namedIn(slow).length === 0) return '';
  const paid = (each: Explained) => shareOf(each, 'mitigation') * each.ns;
  if (paid(slow) - paid(fast) < (slow.ns - fast.ns) / 2) return '';
  const about = (each: Explained) => `about ${formatTime(roughly(paid(each)))}`;
  const other = paid(fast) > 0 ? `spends ${about(fast)} on mitigations` : 'runs none of any weight';
  return `The slowest that we measured, ${cpuOf(slow.run)}, spends ${about(slow)} of each call on ${listed(namedIn(slow))}. The fastest, ${cpuOf(fast.run)}, ${other}.`;
}
