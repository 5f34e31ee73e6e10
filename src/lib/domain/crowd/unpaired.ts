/** Why two runs are no pair. It needs their rows of the index, and no file. */
import { least } from 'd3-array';
import { runDate } from '../text/words.ts';
import { differences } from './pairs.ts';
import { hasLess, isSlowerWithout } from './sides.ts';
import type { Summary } from './summary.ts';

const idAndHardware = ({ machine }: Summary) => machine.split('-');
export const hasSameId = (a: Summary, b: Summary) => idAndHardware(a)[0] === idAndHardware(b)[0];

function whyNotOneMachine(a: Summary, b: Summary, differing: string[]): string | false {
  const [[oneId], [otherId]] = [idAndHardware(a), idAndHardware(b)];
  if (oneId !== otherId)
    return `The machine ids differ (${oneId} and ${otherId}), as they do after sudo. If this is one machine, run both as the same user, or give both the same --machine-id.`;
  return (
    a.machine !== b.machine &&
    // Another kind of core, or of SMT, is a reason of its own.
    !differing.some((reason) => /^The (kinds of core|SMT)/.test(reason)) &&
    'The runs share an id, but the CPU models differ, or their steppings, cores or caches. If this is one machine, give both the same --cpu.'
  );
}

function whyNoContrast(a: Summary, b: Summary): string | false {
  if (a.mitigations === 'unknown' || b.mitigations === 'unknown')
    return 'A kernel does not report its mitigations, so neither run can be called on or off.';
  const [off, on] = hasLess(a, b) ? [a, b] : [b, a];
  if (hasLess(off, on))
    return (
      ((isSlowerWithout(off, on) && !off.disturbed) || off.doubt === 'backwards') &&
      'The run with fewer mitigations is slower, so something else changed. Measure it again.'
    );
  if (a.mitigations === 'off')
    return 'Mitigations are off in both. Measure once with the default settings.';
  return a.protections === b.protections
    ? 'The same mitigations are on in both. Boot once with mitigations=off. If you did, this kernel has none to switch off.'
    : 'Each run has a mitigation that the other lacks. Boot one with mitigations=off.';
}

function whyUnsound({ date, disturbed, doubt }: Summary): string | false {
  const fault = disturbed ? 'was disturbed' : doubt === 'contradictory' && 'contradicts itself';
  return fault && `The run of ${runDate(date)} ${fault}. Measure that side again.`;
}

/** Every reason, each with its fix. Empty when the two are a pair, in either order. */
export function whyNotPaired(a: Summary, b: Summary): string[] {
  const differing = differences(a, b);
  const [one, other] = [a, b].map((run) => run.microarchitecture ?? run.cpuName);
  // One chip may have two kinds of core. Between two chips, every other reason is beside the point.
  if (one !== other && !hasSameId(a, b))
    return [`The CPUs differ (${one} and ${other}). A pair is two runs of one machine.`];
  const reasons = [whyNotOneMachine(a, b, differing), ...differing, whyNoContrast(a, b)];
  return [...new Set([...reasons, whyUnsound(a), whyUnsound(b)])].filter((each) => each !== false);
}

/** Whether two runs have one machine id, or are an on and an off run of the same hardware. */
export function mightPair(a: Summary, b: Summary): boolean {
  const [[oneId, one], [otherId, other]] = [idAndHardware(a), idAndHardware(b)];
  return oneId === otherId || (one === other && (hasLess(a, b) || hasLess(b, a)));
}

/** The likeliest other half of a run. With no reasons against it, the two are a pair. */
export function nearestPartner(run: Summary, others: Summary[]) {
  const isSameSide = (other: Summary) => Number(!hasLess(run, other) && !hasLess(other, run));
  return least(
    others
      .filter(({ id }) => id !== run.id)
      .map((partner) => ({ partner, reasons: whyNotPaired(run, partner) })),
    (a, b) =>
      // Two tries at the same side differ in little, but neither is meant as the other's partner.
      isSameSide(a.partner) - isSameSide(b.partner) ||
      a.reasons.length - b.reasons.length ||
      b.partner.date.localeCompare(a.partner.date)
  );
}
