import { isCallName, probedCall } from './names.ts';
import { isDecimal, isEllipsis, Refusal, ROWS_LEFT_OUT, wholeNumber, words } from './table.ts';
import type { Row, Table } from './table.ts';

/** `perf trace -s`: a table a thread. Its columns have changed, but name and calls always lead. */
export function readPerfTrace(lines: string[]): Table {
  const runs = lines.filter((line) => line.includes('Summary of events:')).length;
  if (runs > 1)
    throw new Refusal('table', `The text holds ${runs} runs of perf trace. Paste one at a time.`);

  const rows: Row[] = [];
  const notes = new Set<string>();
  let columns = 0;
  let tables = 0;
  for (const line of lines) {
    const cells = words(line);
    const [name = '', calls] = cells;
    const count = wholeNumber(calls);
    if (name === 'syscall' && calls === 'calls') {
      columns = cells.length;
      tables += 1;
    } else if (/\bLOST \d+ events/i.test(line)) {
      notes.add('perf lost events, so the real count is higher.');
    } else if (!columns) {
      continue;
    } else if (isEllipsis(line)) {
      notes.add(ROWS_LEFT_OUT);
    } else if (isCallName(name) && count !== null && cells.slice(2).every(isDecimal)) {
      // With no cell after it, the count itself may have lost digits.
      if (cells.length > 2) rows.push({ name, count });
      if (cells.length < columns) notes.add('A row is cut off, so the real count may be higher.');
    }
  }
  if (tables > 1) notes.add(`The tables of ${tables} threads were added together.`);
  return { by: 'name', rows, notes: [...notes] };
}

/** `perf stat -e raw_syscalls:sys_enter`, or `-e 'syscalls:sys_enter_*'` for a row a call. */
export function readPerfStat(lines: string[]): Table {
  if (lines.filter((line) => line.includes('Performance counter stats for')).length > 1)
    throw new Refusal('table', 'The text holds several runs of perf stat. Paste one at a time.');

  const named: Row[] = [];
  const totals: Row[] = [];
  for (const line of lines) {
    const [, number = '', event = ''] = /^(.*\d)\s+((?:raw_)?syscalls:\w+)/.exec(line) ?? [];
    if (!event) continue;
    const count = wholeNumber(number.trim());
    if (count === null || /\d {2}/.test(number))
      throw new Refusal('table', 'Run perf stat without -I or -A, so that it prints one total.');
    const call = probedCall(event);
    if (call?.end === 'entry') named.push({ name: call.name, count });
    if (event === 'raw_syscalls:sys_enter') totals.push({ name: 'all calls', count });
  }
  const [total] = totals;
  if (!named.length && !total) {
    const message = 'This perf stat counted no system calls. Add -e raw_syscalls:sys_enter.';
    throw new Refusal('table', message);
  }
  if (!named.length) return { by: 'total', rows: totals, notes: [] };
  const unlisted = named.reduce((rest, row) => rest - row.count, total?.count ?? 0);
  return { by: 'name', rows: named, unlisted: Math.max(0, unlisted), notes: [] };
}
