/** A row a CPU, fastest first. Each row is one real figure, so that it can be followed to its source. */
import { extent, min, sort } from 'd3-array';
import { isReallyDifferent } from '../../cost/difference.ts';
import { NEWEST_METHOD } from '../../result/methods.ts';
import type { TimeUnit } from '../../text/units.ts';
import { oneRunPerMachine, setsOf, standsForCpu } from '../crowd.ts';
import { narrowed, runToShow, typicalOf } from '../typical.ts';
import { UNKNOWN } from './dimensions.ts';
import type { Entry } from './entries.ts';

export interface Rank {
  entry: Entry;
  cost: number;
  /** The machines, or the cited figures, that it stands for. */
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

/** A filter or a boot switch says nothing of the CPU, so the plainest machines choose its run. */
function typicalRun(runs: Entry[]) {
  const machines = oneRunPerMachine(runs);
  const plainest = min(machines, ({ departures }) => departures);
  const typical = typicalOf(machines.filter(({ departures }) => departures === plainest));
  const alike = narrowed(runs, [
    (run) => run.departures === plainest && run.running === typical.running,
    (run) => run.id === typical.id || !isReallyDifferent((run.ns ?? 0) / (typical.ns ?? 1)),
    (run) => run.pinned,
    (run) => run.method === NEWEST_METHOD
  ]);
  return { entry: runToShow(alike), machines };
}

const byCore = (entries: Entry[]) => setsOf(entries, ({ core }) => core);

/** The slow half of a ranking, which is the same in either unit. */
export const runPerCpu = (entries: Entry[]) => byCore(entries.filter(isRanked)).map(typicalRun);

export const rankedIn = (cpus: ReturnType<typeof runPerCpu>, unit: TimeUnit): Rank[] =>
  fastestFirst(
    cpus.flatMap(({ entry, machines }) => (entry[unit] ? rankOf(entry, machines, unit) : []))
  );

export const rankCpus = (entries: Entry[], unit: TimeUnit): Rank[] =>
  rankedIn(runPerCpu(entries), unit);

/** False for a figure that times more than the null call of Linux, or that is in dispute. */
export const isNullCall = ({ citation, environment }: Entry): boolean =>
  !citation?.heavier && !citation?.disputed && environment !== 'sandbox';

/** The middle one of a CPU's cited null calls, with mitigations on if it has any such. */
export function rankCited(entries: Entry[], unit: TimeUnit): Rank[] {
  const sound = entries.filter((entry) => entry.citation && isNullCall(entry));
  return byCore(sound.filter((figure) => figure[unit] && figure.core !== UNKNOWN)).map(
    (figures) => {
      const mitigated = narrowed(figures, [
        ({ citation }) => citation?.mitigated !== false,
        ({ citation }) => citation?.mitigated === true
      ]);
      const middle = sort(mitigated, (figure) => figure[unit])[(mitigated.length - 1) >> 1];
      return rankOf(middle as Entry, figures, unit);
    }
  );
}
