import { isCallName, probedCall } from './names.ts';
import {
  isDecimal,
  Refusal,
  refuseRepeats,
  row,
  severalRuns,
  sum,
  wholeNumber,
  words
} from './table.ts';
import type { Row, Table } from './table.ts';

/** `perf trace -s`: a table a thread. Its columns have changed, but name and calls always lead. */
export function readPerfTrace(lines: string[]): Table {
  if (lines.filter((line) => line.includes('Summary of events:')).length > 1)
    throw severalRuns('perf trace');

  const tables: Row[][] = [];
  const notes = new Set<string>();
  let columns: string[] = [];
  for (const line of lines) {
    const cells = words(line);
    const [name = '', calls] = cells;
    const count = wholeNumber(calls);
    if (name === 'syscall' && calls === 'calls') {
      columns = cells;
      tables.push([]);
    } else if (/\bLOST \d+ events/i.test(line)) {
      notes.add('perf lost events, so the real count is higher.');
    } else if (!columns.length) {
      continue;
    } else if (isCallName(name) && count !== null && cells.slice(2).every(isDecimal)) {
      // With no cell after it, the count itself may have lost digits.
      if (cells.length > 2)
        tables.at(-1)?.push(row(name, count, wholeNumber(cells[columns.indexOf('errors')])));
      if (cells.length < columns.length)
        notes.add('A row is cut off, so the real count may be higher.');
    }
  }
  for (const rows of tables) refuseRepeats('perf trace', rows);
  if (tables.length > 1) notes.add(`The tables of ${tables.length} threads were added together.`);
  return { by: 'name', rows: tables.flat(), notes: [...notes] };
}

/** With -I a line begins with its interval's end, and with -A it names its core. */
const STAT_LINE =
  /^\s*(?:(\d+\.\d{9})\s+|summary\s+)?(CPU\d+\s+)?(\S.*?)\s+((?:raw_)?syscalls:\w+)/;

function statLines(lines: string[]) {
  return lines.flatMap((line) => {
    const [, time, core = '', number = '', event] = STAT_LINE.exec(line) ?? [];
    if (!event || !/\d$/.test(number) || /\bperf\s/.test(number)) return [];
    const count = wholeNumber(number);
    if (count === null)
      throw new Refusal(
        'table',
        `“${number}” is not a count. Run perf stat without --per-thread and the like, so that it prints totals.`
      );
    return [{ seconds: Number(time ?? 0), core, count, event }];
  });
}

/** `perf stat -e raw_syscalls:sys_enter`, or `-e 'syscalls:sys_enter_*'` for a row a call. */
export function readPerfStat(lines: string[]): Table {
  if (lines.filter((line) => line.includes('Performance counter stats for')).length > 1)
    throw severalRuns('perf stat');
  const all = statLines(lines);
  refuseRepeats(
    'perf stat',
    all.map(({ seconds, core, event }) => ({ name: `${event} ${core}${seconds || ''}` }))
  );
  const intervals = all.filter(({ seconds }) => seconds > 0);
  if (intervals.some(({ seconds }, index) => seconds < (intervals[index - 1]?.seconds ?? 0)))
    throw severalRuns('perf stat', ': its time starts again');

  const named: Row[] = [];
  const totals: Row[] = [];
  // --summary repeats the intervals as one total.
  for (const { event, count } of intervals.length ? intervals : all) {
    const call = probedCall(event);
    if (call?.end === 'entry') named.push({ name: call.name, count });
    if (event === 'raw_syscalls:sys_enter') totals.push({ name: 'all calls', count });
  }
  if (!named.length && !totals.length) {
    const message = 'This perf stat counted no system calls. Add -e raw_syscalls:sys_enter.';
    throw new Refusal('table', message);
  }
  const seconds = intervals.at(-1)?.seconds;
  const notes = seconds ? ['Its intervals were added together.'] : [];
  if (!named.length) return { by: 'total', rows: totals, seconds, notes };
  return {
    by: 'name',
    rows: named,
    unlisted: Math.max(0, sum(totals) - sum(named)),
    seconds,
    notes
  };
}
