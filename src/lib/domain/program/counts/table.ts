export interface Row {
  name: string;
  count: number;
  /** How many of them failed, where the tool says that some did. */
  errors?: number;
}

/** What one tool's reader finds. A name may come up in several rows. */
export interface Table {
  /** What the rows are named after. Numbers stay numbers: they differ between architectures. */
  by: 'name' | 'number' | 'process' | 'total';
  rows: Row[];
  /** Calls that the tool's own total includes but no pasted row does. */
  unlisted?: number;
  seconds?: number | null;
  notes: string[];
}

/** Thrown by a reader that knows why the text cannot be counted. */
export class Refusal extends Error {
  constructor(
    readonly field: string,
    message: string
  ) {
    super(message);
  }
}

export const sum = (rows: Row[]) => rows.reduce((total, row) => total + row.count, 0);

/** A whole number, with or without any locale's thousands separators. */
export function wholeNumber(text = ''): number | null {
  if (!/^(\d+|\d{1,3}([,.'’ ]\d{3})+|\d{1,2}(,\d\d)+,\d{3})$/.test(text)) return null;
  return Number(text.replace(/\D/g, ''));
}

export const isDecimal = (text: string) => /^\d+([.,]\d+)*%?$/.test(text);

export const words = (line: string) => line.split(/\s+/).filter(Boolean);

/** "...", "[snip]", "<output elided>", "(12 more lines)" and the like. */
export const isEllipsis = (line: string) =>
  /^[[(<*-]* ?(\.{3,}|(\. ){2,}\.|[…⋮]|snip) ?[\])>*-]*$|^[[(<.…-].*\b(elided|omitted|truncated|snip(ped)?|trimmed|more (lines|rows))\b/i.test(
    line.trim()
  );

export const severalRuns = (tool: string, sign = '') =>
  new Refusal('table', `The text holds several runs of ${tool}${sign}. Paste one at a time.`);

/** A tool lists each thing once in a table, so a second mention belongs to another run. */
export function refuseRepeats(tool: string, rows: { name: string }[]): void {
  const seen = new Set<string>();
  const repeated = rows.find(({ name }) => seen.size === seen.add(name).size)?.name;
  if (repeated) throw severalRuns(tool, `: ${repeated.trim()} is listed twice`);
}

export const row = (name: string, count: number, errors?: number | null): Row =>
  errors ? { name, count, errors: Math.min(errors, count) } : { name, count };

export const ROWS_LEFT_OUT = 'Some rows were left out of the text, so the real count is higher.';
