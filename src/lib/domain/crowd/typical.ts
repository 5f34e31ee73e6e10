export interface Timed {
  id: string;
  date: string;
  ns: number | null;
}

const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));
const byCost = (a: Timed, b: Timed) => (a.ns ?? 0) - (b.ns ?? 0);

/** Whatever was here first wins a tie, so that a newcomer displaces nothing by arriving. */
export const bySeniority = (a: Timed, b: Timed): number =>
  byText(a.date, b.date) || byCost(a, b) || byText(a.id, b.id);

/** The middle one by cost; of two in the middle, the earlier. `rows` is not empty. */
export function typicalOf<Row extends Timed>(rows: Row[]): Row {
  const sorted = rows.toSorted((a, b) => byCost(a, b) || bySeniority(a, b));
  const [low, high] = [sorted[(rows.length - 1) >> 1], sorted[rows.length >> 1]] as [Row, Row];
  return bySeniority(low, high) <= 0 ? low : high;
}

/** Each wish in turn narrows the choice, unless nothing would be left. */
export const narrowed = <Row>(rows: Row[], wishes: ((row: Row) => boolean)[]): Row[] =>
  wishes.reduce((left, wish) => (left.some(wish) ? left.filter(wish) : left), rows);

/** The run to show for several of one setting: a typical one of those that measured the most. */
export const runToShow = <Row extends Timed & { mode: string }>(runs: Row[]): Row =>
  typicalOf(narrowed(runs, [({ mode }) => mode === 'full', ({ mode }) => mode === 'quick']));
