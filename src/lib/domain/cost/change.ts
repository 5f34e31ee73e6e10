/** Whether runs differ by more than runs of an unchanged machine do. docs/compare.md has the method. */
import { mean, sum } from 'd3-array';
import { studentt } from 'jstat-esm';
import { hasCycles } from '../result/cycles.ts';
import { HEADLINE } from '../result/headline.ts';
import type { Result, Timing } from '../result/schema.ts';
import { comparableAcrossMethods } from '../result/methods.ts';
import { scatter } from './interval.ts';
import { EVERYDAY } from './operations.ts';
import type { TimeUnit } from '../text/units.ts';

/** The chance that a comparison of unchanged machines calls anything at all different. */
export const FALSE_ALARMS = 0.05;

/** A few runs say little about their own scatter, so the expected scatter counts as this many more. */
const EXPECTATION_RUNS = 8;

/** What a reboot adds to the scatter of runs: a standard deviation, as a share. */
const BOOT_DRIFT = 0.0085;

/** A probe with few address layouts can state an error of over 100%, but its runs differ by less. */
const MOST_SCATTER = 0.15;

/** `ratio` is after over before, and lies between `low` and `high`. */
export interface Change {
  probe: string;
  unit: TimeUnit;
  before: number;
  after: number;
  ratio: number;
  low: number;
  high: number;
  /** The standard error of the ratio, as a share. */
  error: number;
  /** What `error` would be if the runs scattered just as expected. */
  usualError: number;
  verdict: 'slower' | 'faster' | 'same';
}

const average = (values: number[]) => mean(values) ?? NaN;

export const geometricMean = (values: number[]): number => Math.exp(average(values.map(Math.log)));

function squaredDeviations(values: number[]): number {
  const logs = values.map(Math.log);
  return sum(logs, (log) => (log - average(logs)) ** 2);
}

const timingsOf = (results: Result[], probe: string): Timing[] =>
  results.flatMap(({ probes }) =>
    Object.hasOwn(probes, probe) && probes[probe]?.ns ? probes[probe] : []
  );

/** Null unless both sides measured the probe in the same way. `risk` is that of a false alarm. */
export function probeChange(
  probe: string,
  earlier: Result[],
  later: Result[],
  wanted: TimeUnit,
  risk: number
): Change | null {
  const [runs, sides] = [
    [...earlier, ...later],
    [earlier, later].map((side) => timingsOf(side, probe))
  ];
  const methods = runs.map(({ method }) => method);
  if (sides.some((side) => !side.length) || !comparableAcrossMethods(probe, methods)) return null;
  const all = sides.flat();
  const unit = runs.every(hasCycles) && all.every((timing) => timing[wanted]) ? wanted : 'ns';
  const costs = sides.map((side) => side.map((timing) => timing[unit] ?? NaN));
  const [before = NaN, after = NaN] = costs.map(geometricMean);

  const scatters = runs.flatMap((run) =>
    timingsOf([run], probe).map((each) =>
      Math.min(scatter(probe, each, unit, run.machine.cpu), MOST_SCATTER)
    )
  );
  const expected = BOOT_DRIFT ** 2 + average(scatters.map((each) => each ** 2));
  const [seen, seenRuns] = [sum(costs, squaredDeviations), all.length - 2];
  const freedom = EXPECTATION_RUNS + seenRuns;
  const variance = Math.max((EXPECTATION_RUNS * expected + seen) / freedom, seen / (seenRuns || 1));
  const errorOf = (square: number) => Math.sqrt(square * sum(sides, ({ length }) => 1 / length));
  const [error, usualError] = [errorOf(variance), errorOf(expected)];

  const ratio = after / before;
  const margin = Math.exp(studentt.inv(1 - risk / 2, freedom) * error);
  const [low, high] = [ratio / margin, ratio * margin];
  const verdict = low > 1 ? 'slower' : high < 1 ? 'faster' : 'same';
  return { probe, unit, before, after, ratio, low, high, error, usualError, verdict };
}

/**
 * A change for each probe that both sides measured in the same way. The headline takes half the
 * risk of a false alarm, the other everyday operations share two fifths, and the remaining probes
 * share a tenth. Several `comparisons` that are made together divide the risk again.
 */
export function probeChanges(
  before: Result[],
  after: Result[],
  { unit = 'cycles', comparisons = 1 }: { unit?: TimeUnit; comparisons?: number } = {}
): Change[] {
  const ids = [...new Set(before.flatMap(({ probes }) => Object.keys(probes)))];
  const shareOf = (probe: string) => (probe === HEADLINE ? 0.5 : EVERYDAY.has(probe) ? 0.4 : 0.1);
  return ids.flatMap((probe) => {
    const sharers = ids.filter((other) => shareOf(other) === shareOf(probe)).length;
    const risk = (FALSE_ALARMS * shareOf(probe)) / sharers / comparisons;
    return probeChange(probe, before, after, unit, risk) ?? [];
  });
}

export const headlineIn = (changes: Change[]): Change | undefined =>
  changes.find(({ probe }) => probe === HEADLINE);
