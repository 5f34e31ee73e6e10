import { max } from 'd3-array';
import type { TimeUnit } from '../text/units.ts';

export interface Timed {
  id: string;
  date: string;
  ns: number | null;
  cycles?: number | null;
}

const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));
const byCost = (a: Timed, b: Timed) => (a.ns ?? 0) - (b.ns ?? 0);

/** The earlier run wins a tie, so that a new run does not displace an equally good one. */
export const bySeniority = (a: Timed, b: Timed): number =>
  byText(a.date, b.date) || byCost(a, b) || byText(a.id, b.id);

/** The row with the median cost, or the earlier of two such rows. `rows` must not be empty. */
export function typicalIn<Row extends Timed>(unit: TimeUnit, rows: Row[]): Row {
  if (rows.length === 1) return rows[0] as Row;
  // Sorting the bare costs is far quicker than sorting the rows, so only ties are sorted as rows.
  const costs = rows.map((row) => row[unit] ?? 0);
  const sorted = new Float64Array(costs).sort();
  const rowAt = (place: number) => {
    const cost = sorted[place] as number;
    const tied = rows.filter((_, at) => costs[at] === cost).sort(bySeniority);
    return tied[place - sorted.indexOf(cost)] as Row;
  };
  const [low, high] = [rowAt((rows.length - 1) >> 1), rowAt(rows.length >> 1)];
  return bySeniority(low, high) <= 0 ? low : high;
}

export const typicalOf = <Row extends Timed>(rows: Row[]): Row => typicalIn('ns', rows);

/** Filters by each test in turn, and skips a test that would leave no rows. */
export const narrowed = <Row>(rows: Row[], wishes: ((row: Row) => boolean)[]): Row[] =>
  wishes.reduce((left, wish) => (left.some(wish) ? left.filter(wish) : left), rows);

const NEARLY_ALL = 0.95;

/** Of these runs, those that measured about as much as any. */
export function fullest<Row extends { measured: number }>(runs: Row[]): Row[] {
  const most = max(runs, ({ measured }) => measured) ?? 0;
  return runs.filter(({ measured }) => measured >= most * NEARLY_ALL);
}

/** The run to show for several of one setting: a typical one of those that measured the most. */
export const runToShow = <Row extends Timed & { mode: string }>(
  runs: Row[],
  unit: TimeUnit = 'ns'
): Row =>
  typicalIn(unit, narrowed(runs, [({ mode }) => mode === 'full', ({ mode }) => mode === 'quick']));
