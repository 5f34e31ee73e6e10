/** Whether runs differ by more than runs of an unchanged machine do. docs/compare.md has the method. */
import { mean, sum } from 'd3-array';
import { studentt } from 'jstat-esm';
import { hasCycles } from '../result/cycles.ts';
import { HEADLINE } from '../result/headline.ts';
import type { Result, Timing } from '../result/schema.ts';
import { comparableAcrossMethods } from '../result/methods.ts';
import { scatter } from './interval.ts';
import type { TimeUnit } from '../text/units.ts';

/** The chance that a comparison of unchanged machines calls anything at all different. */
const FALSE_ALARMS = 0.05;

/** A few runs say little of their own scatter, so what we expect of it counts as this many more. */
const EXPECTATION_RUNS = 8;

/** What a reboot adds to the scatter of runs: a standard deviation, as a share. */
const BOOT_DRIFT = 0.0085;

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
  verdict: 'slower' | 'faster' | 'same';
}

const average = (values: number[]) => mean(values) ?? NaN;

export const geometricMean = (values: number[]): number => Math.exp(average(values.map(Math.log)));

function squaredDeviations(values: number[]): number {
  const logs = values.map(Math.log);
  return sum(logs, (log) => (log - average(logs)) ** 2);
}

function changeIn(probe: string, sides: Timing[][], wanted: TimeUnit, risk: number): Change {
  const all = sides.flat();
  const unit = all.every((timing) => timing[wanted]) ? wanted : 'ns';
  const costs = sides.map((side) => side.map((timing) => timing[unit] ?? NaN));
  const [before = NaN, after = NaN] = costs.map(geometricMean);

  const expected = BOOT_DRIFT ** 2 + average(all.map((each) => scatter(probe, each, unit) ** 2));
  const [seen, seenRuns] = [sum(costs, squaredDeviations), all.length - 2];
  const freedom = EXPECTATION_RUNS + seenRuns;
  const variance = Math.max((EXPECTATION_RUNS * expected + seen) / freedom, seen / (seenRuns || 1));
  const error = Math.sqrt(variance * sum(sides, ({ length }) => 1 / length));

  const ratio = after / before;
  const margin = Math.exp(studentt.inv(1 - risk / 2, freedom) * error);
  const [low, high] = [ratio / margin, ratio * margin];
  const verdict = low > 1 ? 'slower' : high < 1 ? 'faster' : 'same';
  return { probe, unit, before, after, ratio, low, high, error, verdict };
}

const timingsOf = (results: Result[], probe: string): Timing[] =>
  results.flatMap(({ probes }) =>
    Object.hasOwn(probes, probe) && probes[probe]?.ns ? probes[probe] : []
  );

/**
 * A change for each probe that both sides measured in the same way. The headline takes half the
 * risk of a false alarm and the rest share the other half, as do `comparisons` made together.
 */
export function probeChanges(
  before: Result[],
  after: Result[],
  { unit = 'cycles', comparisons = 1 }: { unit?: TimeUnit; comparisons?: number } = {}
): Change[] {
  const all = [...before, ...after];
  const methods = all.map(({ method }) => method);
  const shared = [...new Set(all.flatMap(({ probes }) => Object.keys(probes)))]
    .map((probe) => ({ probe, sides: [timingsOf(before, probe), timingsOf(after, probe)] }))
    .filter(
      ({ probe, sides }) =>
        sides.every((side) => side.length) && comparableAcrossMethods(probe, methods)
    );
  const usable = all.every(hasCycles) ? unit : 'ns';
  const half = FALSE_ALARMS / comparisons / 2;
  return shared.map(({ probe, sides }) =>
    changeIn(
      probe,
      sides,
      usable,
      probe === HEADLINE ? half : half / Math.max(1, shared.length - 1)
    )
  );
}

export const headlineIn = (changes: Change[]): Change | undefined =>
  changes.find(({ probe }) => probe === HEADLINE);
