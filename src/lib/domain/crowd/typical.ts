import { max } from 'd3-array';
import type { TimeUnit } from '../text/units.ts';

export interface Timed {
  id: string;
  date: string;
  ns: number | null;
  cycles?: number | null;
}

const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));
const byCost = (a: Timed, b: Timed, unit: TimeUnit = 'ns') => (a[unit] ?? 0) - (b[unit] ?? 0);

/** The earlier run wins a tie, so that a new run does not displace an equally good one. */
export const bySeniority = (a: Timed, b: Timed): number =>
  byText(a.date, b.date) || byCost(a, b) || byText(a.id, b.id);

/** The row with the median cost, or the earlier of two such rows. `rows` must not be empty. */
export function typicalIn<Row extends Timed>(unit: TimeUnit, rows: Row[]): Row {
  const sorted = rows.toSorted((a, b) => byCost(a, b, unit) || bySeniority(a, b));
  const [low, high] = [sorted[(rows.length - 1) >> 1], sorted[rows.length >> 1]] as [Row, Row];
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
