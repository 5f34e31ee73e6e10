import { sort } from 'd3-array';

export interface Timed {
  id: string;
  date: string;
  ns: number | null;
}

const seniority = ({ date, id }: Timed) => date + id;

/** Whatever was here first wins a tie, so that a newcomer displaces nothing by arriving. */
export const bySeniority = (a: Timed, b: Timed): number =>
  a.date === b.date && a.ns !== b.ns
    ? (a.ns ?? 0) - (b.ns ?? 0)
    : Number(seniority(a) > seniority(b)) - Number(seniority(a) < seniority(b));

/** The middle one by cost; of two in the middle, the earlier. `rows` is not empty. */
export function typicalOf<Row extends Timed>(rows: Row[]): Row {
  if (rows.length === 1) return rows[0] as Row;
  const sorted = sort(rows, (row) => row.ns, seniority);
  const middle = sorted.slice((rows.length - 1) >> 1, (rows.length >> 1) + 1);
  return middle.sort(bySeniority)[0] as Row;
}

/** Each wish in turn narrows the choice, unless nothing would be left. */
export const narrowed = <Row>(rows: Row[], wishes: ((row: Row) => boolean)[]): Row[] =>
  wishes.reduce((left, wish) => (left.some(wish) ? left.filter(wish) : left), rows);

/** The run to show for several of one setting: a typical one of those that measured the most. */
export const runToShow = <Row extends Timed & { mode: string }>(runs: Row[]): Row =>
  typicalOf(narrowed(runs, [({ mode }) => mode === 'full', ({ mode }) => mode === 'quick']));
