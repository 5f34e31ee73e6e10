import { ascending, quantileSorted } from 'd3-array';
import type { Summary } from './summary.ts';

/** Below this many machines a median says little, and the site says so. */
export const ENOUGH_MACHINES = 5;

type Member = Record<'machine' | 'date' | 'mitigations', string>;

export const countsInCrowd = (run: { disturbed: boolean; environment: string }) =>
  !run.disturbed && run.environment !== 'sandbox';

function standsBetter(run: Member, other: Member) {
  const asShipped = run.mitigations === 'default';
  return asShipped === (other.mitigations === 'default') ? run.date > other.date : asShipped;
}

/** A machine counts once: by its latest run with default mitigations, or else by its latest. */
export function oneRunPerMachine<Row extends Member>(runs: Row[]): Row[] {
  const chosen = new Map<string, Row>();
  for (const run of runs) {
    const other = chosen.get(run.machine);
    if (!other || standsBetter(run, other)) chosen.set(run.machine, run);
  }
  return [...chosen.values()];
}

/** The runs behind every statistic on the site, one a machine. */
export const crowdOf = <Row extends Summary>(runs: Row[]) =>
  oneRunPerMachine(runs.filter(countsInCrowd));

export interface Spread {
  count: number;
  min: number;
  p10: number;
  p25: number;
  median: number;
  p75: number;
  p90: number;
  max: number;
}

export function spreadOf(values: number[]): Spread | null {
  if (values.length === 0) return null;
  const sorted = [...values].sort(ascending);
  const at = (share: number) => Number((quantileSorted(sorted, share) ?? NaN).toPrecision(5));
  return {
    count: sorted.length,
    min: at(0),
    p10: at(0.1),
    p25: at(0.25),
    median: at(0.5),
    p75: at(0.75),
    p90: at(0.9),
    max: at(1)
  };
}

/** At most `count` of the items, evenly spaced, with the first and the last among them. */
export function evenSample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  const step = (items.length - 1) / (count - 1);
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)] as Item);
}
