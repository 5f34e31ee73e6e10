/** Which runs count in a statistic, and how often. docs/hosting.md has these rules in prose. */
import { greatest, least, median } from 'd3-array';
import type { Summary } from './summary.ts';
import { bySeniority, typicalOf, type Timed } from './typical.ts';
import { kernelSeries } from '../machine/versions.ts';

export const crowdKeys = (run: Summary) => ({
  /** Machines with the same CPU, kernel series, environment and mitigations share this key. */
  kind: [
    run.cpuName,
    run.microarchitecture,
    kernelSeries(run.kernel ?? ''),
    run.environment,
    run.mitigations,
    run.running
  ].join(),
  /** The runs of a machine that repeat one experiment share this key. */
  setting: [run.kernel, run.conditions, run.mitigations, run.protections].join()
});

type Keyed = Timed &
  ReturnType<typeof crowdKeys> &
  Record<'machine' | 'mitigations' | 'environment', string> & {
    cycles: number | null;
    departures: number;
  };
type Member = Summary | Keyed;

const keysOf = (run: Member) => ('kind' in run ? run : crowdKeys(run));

export const countsInCrowd = (run: {
  disturbed: boolean;
  environment: string;
  doubt?: string | null;
}) => !run.disturbed && run.environment !== 'sandbox' && !run.doubt;

export const isOff = ({ mitigations }: { mitigations: string }) => mitigations === 'off';

/** A run with mitigations off does not represent its CPU. */
export const standsForCpu = (run: Parameters<typeof countsInCrowd>[0] & { mitigations: string }) =>
  countsInCrowd(run) && !isOff(run);

/** Like d3's groups, but quick enough to run on every result at each click. */
export function setsOf<Row>(rows: Row[], keyOf: (row: Row) => string): Row[][] {
  const sets = new Map<string, Row[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!sets.get(key)?.push(row)) sets.set(key, [row]);
  }
  return [...sets.values()];
}

/**
 * Editing a run's hardware facts would make a second machine of it. Of the runs with one machine id,
 * time and cost, the original is taken to be on the machine with most runs, or else the first.
 */
export function copiesAmong(runs: Summary[]): Summary[] {
  const runsOf = (machine: string) => runs.filter((run) => run.machine === machine).length;
  return setsOf(runs, ({ machine, date, ns, cycles }) => machine.split('-')[0] + date + ns + cycles)
    .filter((same) => same.length > 1)
    .flatMap((same) => {
      const original = greatest(same, ({ machine }) => runsOf(machine));
      return same.filter(({ machine }) => machine !== original?.machine);
    });
}

/**
 * The runs that represent one machine: those in its setting nearest the default. Of several such
 * settings, the one with most runs wins, and then the earliest.
 */
export function standingRuns<Row extends Member>(runs: Row[]): Row[] {
  const settings = setsOf(runs, (run) => keysOf(run).setting).map((same) => ({
    same,
    first: same.reduce((first, run) => (bySeniority(run, first) < 0 ? run : first))
  }));
  const best = least(
    settings,
    (a, b) =>
      Number(isOff(a.first)) - Number(isOff(b.first)) ||
      a.first.departures - b.first.departures ||
      b.same.length - a.same.length ||
      bySeniority(a.first, b.first)
  );
  return best?.same ?? [];
}

function withMedians<Row extends Member>(runs: Row[]): Row {
  if (runs.length === 1) return runs[0] as Row;
  const middle = (unit: 'ns' | 'cycles') => median(runs, (run) => run[unit]) ?? null;
  return { ...typicalOf<Row>(runs), ns: middle('ns'), cycles: middle('cycles') };
}

/** Merges the rows that share a key. A row that is alone, as most are, is kept as it is. */
const merged = <Row>(rows: Row[], keyOf: (row: Row) => string, merge: (same: Row[]) => Row) =>
  setsOf(rows, keyOf).map((same) => (same.length > 1 ? merge(same) : (same[0] as Row)));

/** Machines of one kind count once, and a typical one represents them. */
const onePerKind = <Row extends Member>(machines: Row[]): Row[] =>
  merged(machines, (machine) => keysOf(machine).kind, typicalOf);

/**
 * One row for each machine: a typical one of its `standingRuns`, with their median cost.
 * A container gets a new id each time, so containers of one kind count as one machine.
 */
export function oneRunPerMachine<Row extends Member>(runs: Row[]): Row[] {
  const machines = merged(
    runs,
    (run) => run.machine,
    (own) => withMedians(standingRuns(own))
  );
  const isContained = ({ environment }: Row) => environment === 'container';
  return [
    ...machines.filter((run) => !isContained(run)),
    ...onePerKind(machines.filter(isContained))
  ];
}

/** The rows that every statistic across CPUs is taken over. */
export const crowdOf = <Row extends Summary>(runs: Row[]): Row[] =>
  onePerKind(oneRunPerMachine(runs.filter(standsForCpu)));

/** At most `count` of the items, evenly spaced, with the first and the last among them. */
export function evenSample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  const step = (items.length - 1) / (count - 1);
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)] as Item);
}
