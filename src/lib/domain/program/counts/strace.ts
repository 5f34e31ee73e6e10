import { isCallName, isCommonCall } from './names.ts';
import { isDecimal, Refusal, refuseRepeats, row, sum, wholeNumber, words } from './table.ts';
import type { Row, Table } from './table.ts';

const DEFAULT_COLUMNS = ['%time', 'seconds', 'usecs/call', 'calls', 'errors', 'syscall'];
const COLUMN = /^(%time|(wall-)?(seconds|usecs\/call|longest|shortest)|calls|errors|syscall)$/;
/** The share and the seconds that begin a row of the usual layout. */
const DEFAULT_ROW = /^\s*\d+[.,]\d\d\s+\d+[.,]\d{6}\s/;

/** One table. A program that runs in two modes (64 and 32 bit) prints one for each. */
interface Section {
  columns: string[];
  /** Where the calls column ends, while the spacing survives. */
  callsEdge: number;
  otherMode: boolean;
  rows: Row[];
  totalLine?: string;
}

function headerColumns(line: string): string[] | null {
  // An unfinished line of the program's own output may run into the header.
  const columns = words(line.replace(/^.*(?=% time\s+seconds)|\^C/, '').replace('% time', '%time'));
  const known = columns.length > 1 && columns.every((column) => COLUMN.test(column));
  return known && columns.includes('syscall') ? columns : null;
}

function readRow(line: string, allColumns: string[]): Row | null {
  const cells = words(line);
  // A call that never failed leaves its errors cell blank.
  const columns =
    cells.length < allColumns.length ? allColumns.filter((name) => name !== 'errors') : allColumns;
  const name = cells[columns.indexOf('syscall')];
  const count = wholeNumber(cells[columns.indexOf('calls')]);
  if (cells.length !== columns.length || !name || !isCallName(name) || count === null) return null;
  const errors = wholeNumber(cells[columns.indexOf('errors')]);
  return cells.every((cell) => cell === name || isDecimal(cell)) ? row(name, count, errors) : null;
}

function isTotalLine(line: string) {
  const cells = words(line);
  const numbers = cells.filter(isDecimal).length;
  return cells.includes('total') && numbers > 0 && numbers === cells.length - 1;
}

function splitSections(lines: string[]): Section[] {
  const sections: Section[] = [];
  let otherMode = false;
  const open = (columns: string[], callsEdge: number) => {
    sections.push({ columns, callsEdge, otherMode, rows: [] });
    otherMode = false;
  };
  // `| tail` takes the header off. The usual layout can be read without it.
  if (!lines.some(headerColumns)) open(DEFAULT_COLUMNS, -1);

  for (const line of lines) {
    const columns = headerColumns(line);
    const between = sections.length === 0 || sections.at(-1)?.totalLine;
    if (between && DEFAULT_ROW.test(line) && readRow(line, DEFAULT_COLUMNS))
      open(DEFAULT_COLUMNS, -1);
    const section = sections.at(-1);
    if (/System call usage summary for .* mode/.test(line)) otherMode = true;
    else if (columns) open(columns, line.search(/\bcalls\b/) + 'calls'.length);
    else if (!section || section.totalLine) continue;
    else if (isTotalLine(line)) section.totalLine = line;
    else {
      const found = readRow(line, section.columns);
      if (found) section.rows.push(found);
    }
  }
  return sections;
}

/** Older versions leave usecs/call blank in the total row, so its cells cannot be counted off. */
function statedTotal({ totalLine = '', callsEdge, rows }: Section): number | null {
  const cells = [...totalLine.matchAll(/(?<!\S)\d+(?!\S)/g)];
  const agreeing = cells.find((cell) => Number(cell[0]) === sum(rows));
  const aligned = cells.find((cell) => cell.index + cell[0].length === callsEdge);
  const total = agreeing ?? aligned;
  return total ? Number(total[0]) : null;
}

export function readStrace(lines: string[]): Table {
  const sections = splitSections(lines);
  const runs = sections.filter((section) => !section.otherMode).length;
  if (runs > 1)
    throw new Refusal('table', `The text holds ${runs} runs of strace -c. Paste one at a time.`);
  if (sections.some((section) => !section.columns.includes('calls')))
    throw new Refusal('calls', 'The table has no calls column. Add calls to -U, or leave -U out.');

  const rows = sections.flatMap((section) => section.rows);
  if (
    !lines.some(headerColumns) &&
    2 * sum(rows.filter(({ name }) => isCommonCall(name))) < sum(rows)
  )
    throw new Refusal(
      'table',
      'This table has no heading, and its rows are not system calls: it may be from ltrace -c. Paste the whole output of strace -c.'
    );

  const notes = new Set<string>();
  let unlisted = 0;
  for (const section of sections) {
    refuseRepeats('strace -c', section.rows);
    const listed = sum(section.rows);
    const stated = statedTotal(section);
    if (!section.totalLine) {
      // A text that stops in mid-row leaves half a name.
      const last = section.rows.at(-1);
      if (last && !isCommonCall(last.name) && lines.at(-1)?.endsWith(last.name)) section.rows.pop();
      notes.add('The table is cut off before its total row, so the real count may be higher.');
    } else if (stated === null) {
      notes.add('The rows do not add up to the total row, so some may be missing.');
    } else if (stated < listed) {
      const message = `The rows add up to ${listed} calls, but the total row says ${stated}. Paste the table again as strace printed it.`;
      throw new Refusal('total', message);
    } else unlisted += stated - listed;
  }
  if (unlisted) notes.add(`The total row counts ${unlisted} calls whose rows are missing.`);
  if (sections.length > 1) notes.add('The tables for each processor mode were added together.');
  return { by: 'name', rows: sections.flatMap(({ rows }) => rows), unlisted, notes: [...notes] };
}
