/** Rows stored a column at a time, which compresses to a fraction of a list of objects. */

/** A column with many repeats holds each value once, and for each row the index of its value. */
type Column = unknown[] | { values: unknown[]; codes: number[] };

export interface Columns {
  count: number;
  columns: Record<string, Column>;
}

function encode(cells: unknown[]): Column {
  const values = [...new Set(cells)];
  const isNumeric = values.every((value) => typeof value === 'number');
  if (isNumeric || values.length > cells.length / 2) return cells;
  const codeOf = new Map(values.map((value, code) => [value, code]));
  return { values, codes: cells.map((cell) => codeOf.get(cell) as number) };
}

export function toColumns<Row extends object>(rows: Row[]): Columns {
  const keys = Object.keys(rows[0] ?? {}) as (keyof Row)[];
  const columns = keys.map((key) => [key, encode(rows.map((row) => row[key]))]);
  return { count: rows.length, columns: Object.fromEntries(columns) };
}

export function fromColumns<Row>({ count, columns }: Columns): Row[] {
  const decoded = Object.entries(columns).map(([key, column]) => ({
    key,
    cells: Array.isArray(column) ? column : column.codes.map((code) => column.values[code])
  }));
  // Copies of one object share its shape, so ten thousand rows are built several times faster.
  const blank: Record<string, unknown> = Object.fromEntries(decoded.map(({ key }) => [key, null]));
  return Array.from({ length: count }, (_, at) => {
    const row = { ...blank };
    for (const { key, cells } of decoded) row[key] = cells[at];
    return row as Row;
  });
}
