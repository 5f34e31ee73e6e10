/** One row for each CPU, fastest first. A row is one real figure, so that it leads to its source. */
import { extent, min, sort } from 'd3-array';
import { isReallyDifferent } from '../../cost/difference.ts';
import { NEWEST_METHOD } from '../../result/methods.ts';
import { formatCost, type TimeUnit } from '../../text/units.ts';
import { countsInCrowd, oneRunPerMachine, setsOf, standsForCpu } from '../crowd.ts';
import { fullest, narrowed, runToShow, typicalIn } from '../typical.ts';
import { UNKNOWN } from './dimensions.ts';
import type { Entry } from './entries.ts';

export interface Rank {
  entry: Entry;
  cost: number;
  /** How many machines, or cited figures, the row stands for. */
  count: number;
  min: number;
  max: number;
}

function rankOf(entry: Entry, among: Entry[], unit: TimeUnit): Rank {
  const [min = 0, max = 0] = extent(among, (each) => each[unit]);
  return { entry, cost: entry[unit] ?? 0, count: among.length, min, max };
}

export const rankAlone = (entry: Entry, unit: TimeUnit): Rank => rankOf(entry, [entry], unit);

export const fastestFirst = (ranks: Rank[]): Rank[] => sort(ranks, ({ cost }) => cost);

export const isRanked = (entry: Entry): boolean =>
  entry.source === 'measured' && standsForCpu(entry);

/**
 * A CPU's row is a run that is typical in this unit. A mitigation that only a guest pays, a seccomp
 * filter and a boot switch say nothing about the CPU, so machines without them are preferred.
 * Of the runs that cost about the same, it is one that measured most.
 */
function rankOfCpu(runs: Entry[], unit: TimeUnit): Rank {
  const machines = oneRunPerMachine(runs);
  const fair = narrowed(machines, [({ avoidable }) => !avoidable]);
  const fewest = min(fair, ({ departures }) => departures);
  const isPlain = ({ departures }: Entry) => departures === fewest;
  const typical = typicalIn(unit, fair.filter(isPlain));
  const alike = narrowed(runs, [
    (run) => isPlain(run) && run.running === typical.running && run.avoidable === typical.avoidable,
    (run) => run.id === typical.id || !isReallyDifferent((run[unit] ?? 0) / (typical[unit] ?? 1)),
    (run) => run.pinned,
    (run) => run.method === NEWEST_METHOD
  ]);
  return rankOf(runToShow(fullest(alike), unit), machines, unit);
}

const byCore = (entries: Entry[], unit: TimeUnit) =>
  setsOf(
    entries.filter((entry) => entry[unit]),
    ({ core }) => core
  );

const rankRuns = (runs: Entry[], unit: TimeUnit): Rank[] =>
  fastestFirst(byCore(runs, unit).map((same) => rankOfCpu(same, unit)));

export const rankCpus = (entries: Entry[], unit: TimeUnit): Rank[] =>
  rankRuns(entries.filter(isRanked), unit);

/** Runs with mitigations off are ranked if the reader has left no others. */
export function rankMeasured(entries: Entry[], unit: TimeUnit): Rank[] {
  const runs = entries.filter((entry) => entry.source === 'measured' && countsInCrowd(entry));
  return rankRuns(narrowed(runs, [isRanked]), unit);
}

/** Measured and cited rows. */
export const rankAll = (
  entries: Entry[],
  unit: TimeUnit,
  measured = rankMeasured(entries, unit)
): Rank[] => fastestFirst([...measured, ...rankCited(entries, unit)]);

export const costOn = ({ cost, entry }: Rank, unit: TimeUnit): string =>
  `${formatCost(cost, unit)} on ${entry.core}${entry.citation ? ' (cited)' : ''}`;

/** False for a figure that times more than the null call of Linux, or that is in dispute. */
export const isNullCall = ({ citation, environment }: Entry): boolean =>
  !citation?.heavier && !citation?.disputed && environment !== 'sandbox';

/** The middle one of a CPU's cited null calls, with mitigations on if it has any such. */
export function rankCited(entries: Entry[], unit: TimeUnit): Rank[] {
  const sound = entries.filter(
    (entry) => entry.citation && isNullCall(entry) && entry.core !== UNKNOWN
  );
  return byCore(sound, unit).map((figures) => {
    const mitigated = narrowed(figures, [
      ({ citation }) => citation?.mitigated !== false,
      ({ citation }) => citation?.mitigated === true
    ]);
    const middle = sort(mitigated, (figure) => figure[unit])[(mitigated.length - 1) >> 1];
    return rankOf(middle as Entry, figures, unit);
  });
}
