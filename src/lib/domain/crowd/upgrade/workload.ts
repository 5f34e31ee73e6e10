/** What one program's calls would cost after a move to another machine, or after an upgrade. */
import { sort, sum } from 'd3-array';
import { FALSE_ALARMS, geometricMean, probeChange, type Change } from '../../cost/change.ts';
import { coverageOf, withOperations, type CountedCall } from '../../cost/nearest-operation.ts';
import { HEADLINE } from '../../result/headline.ts';
import type { ProbeId } from '../../result/probe-catalogue.ts';
import { probeLabel } from '../../result/probes.ts';
import { formatShare, formatTime, roughly } from '../../text/units.ts';
import { judgedIn } from '../comparison.ts';
import type { Match } from './matching.ts';

export interface Workload {
  calls: CountedCall[];
  /** The whole program's CPU time, if that is known. */
  cpuNs?: number;
}

export type WorkloadChange = NonNullable<ReturnType<typeof workloadChange>>;

/**
 * Null if the runs' methods cannot be compared. Runs of one CPU are compared in cycles, so their
 * times are all at the clock speed of `before`. The program's own code is taken to be unchanged.
 */
export function workloadChange(workload: Workload, { before, after }: Match, comparisons = 1) {
  const unit = judgedIn([...before, ...after], 'ns');
  const changeIn = (probe: ProbeId) =>
    probeChange(probe, before, after, unit, FALSE_ALARMS / comparisons);
  if (!changeIn(HEADLINE)) return null;

  function priced(otherwise: boolean) {
    const matched = withOperations(workload.calls, (probe) => !!changeIn(probe), otherwise);
    const calls = matched.map(({ name, target, count, operation, times, covered, ns }) => {
      const { ratio, low, high, usualError } = changeIn(operation) as Change;
      const beforeNs =
        times * geometricMean(before.flatMap(({ probes }) => probes[operation]?.ns || []));
      const added = (factor: number) => beforeNs * (factor - 1);
      const change = { changeNs: added(ratio), lowNs: added(low), highNs: added(high) };
      return {
        name,
        target,
        count,
        operation,
        covered,
        profiledNs: ns,
        usualError,
        beforeNs,
        ...change
      };
    });
    // A whole run can read high or low, so the operations' errors add up instead of cancelling.
    const [lowNs, highNs] = [sum(calls, (call) => call.lowNs), sum(calls, (call) => call.highNs)];
    return { calls, changeNs: sum(calls, (call) => call.changeNs), lowNs, highNs };
  }

  const [likeliest, other] = [priced(false), priced(true)];
  const { calls, changeNs } = likeliest;
  const beforeNs = sum(calls, (call) => call.beforeNs);
  // A profile may come from a third machine, so its calls' time is replaced by their time before.
  const repriced = calls.filter(({ covered, profiledNs }) => covered && profiledNs);
  const cpuNs = workload.cpuNs
    ? workload.cpuNs + sum(repriced, (it) => it.beforeNs - it.profiledNs)
    : 0;
  return {
    changeNs,
    /** The range spans the runs' errors, and both guesses at what a count leaves unsaid. */
    lowNs: Math.min(likeliest.lowNs, other.lowNs),
    highNs: Math.max(likeliest.highNs, other.highNs),
    /** The likeliest guess, then the other. */
    guesses: [likeliest, other].map(({ changeNs, lowNs }) => ({ changeNs, isSlower: lowNs > 0 })),
    /** The standard error of the change, if the runs scatter just as expected. */
    usualErrorNs: sum(calls, (call) => call.beforeNs * call.usualError),
    /** What the change is a share of: the program's CPU time, or else the calls' own time. */
    of: cpuNs >= beforeNs ? ('CPU time' as const) : ('time in system calls' as const),
    ofNs: Math.max(beforeNs, cpuNs),
    coverage: coverageOf(calls),
    calls: sort(calls, (call) => -Math.abs(call.changeNs))
  };
}

/** "+1.2 ms" */
export const signedTime = (ns: number): string => (ns > 0 ? '+' : '') + formatTime(roughly(ns));

/** "CPU time changes by +12% (+9% to +16%)" */
export function changeWords({ changeNs, lowNs, highNs, of, ofNs }: WorkloadChange): string {
  const share = (ns: number) => `${ns < 0 ? '−' : '+'}${formatShare(Math.abs(ns / ofNs))}`;
  return `${of} changes by ${share(changeNs)} (${share(lowNs)} to ${share(highNs)})`;
}

export const pricedAs = ({
  operation,
  covered
}: {
  operation: ProbeId;
  covered: boolean;
}): string =>
  (operation === HEADLINE ? 'a null call' : probeLabel(operation)) +
  (covered ? '' : ' (a stand-in)');

export function coverageWords(coverage: number): string {
  if (coverage === 1) return 'Every call is priced by a measured operation like it.';
  const share = coverage > 0.99 ? 'Over 99%' : formatShare(coverage);
  return `${share} of the calls are priced by a measured operation like them. The rest may cost much more than their stand-ins.`;
}
