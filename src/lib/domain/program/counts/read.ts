import { recogniseTool, type OtherTool } from '../../result/other-tools.ts';
import type { Problem } from '../../result/problem.ts';
import { readBpftrace } from './bpftrace.ts';
import { statedSeconds } from './duration.ts';
import { plainLines } from './lines.ts';
import { readPerfStat, readPerfTrace } from './perf.ts';
import { readStrace } from './strace.ts';
import { readSyscount } from './syscount.ts';
import { isEllipsis, Refusal, row, ROWS_LEFT_OUT, sum, type Row, type Table } from './table.ts';

export const MAX_COUNTS_LENGTH = 4 * 2 ** 20;

export interface Counts {
  ok: true;
  tool: OtherTool['id'];
  by: Table['by'];
  /** The most frequent first. */
  calls: Row[];
  /** The sum of `calls`. */
  total: number;
  /** Further calls that the tool's own total includes, but whose rows are not in the text. */
  unlisted: number;
  /** The wall-clock time of the count, when the text has it. */
  seconds: number | null;
  notes: string[];
}

type CountsReading = Counts | { ok: false; problems: Problem[] };

const READERS: Partial<Record<OtherTool['id'], (lines: string[]) => Table>> = {
  strace: readStrace,
  'perf-trace': readPerfTrace,
  'perf-stat': readPerfStat,
  bpftrace: readBpftrace,
  syscount: readSyscount
};

const WHAT_TO_PASTE = 'Paste the output of strace -c, perf trace -s or a bpftrace count.';

const WHY_NOT: Record<OtherTool['holds'], string> = {
  counts: 'is not read here',
  timing: "times one call and does not count a program's",
  log: 'lists calls without counting them',
  library: 'counts library calls',
  'other-system': 'counts the calls of a system other than Linux, whose prices we do not have'
};

function whyUnreadable(text: string, tool: OtherTool | null): string {
  if (!text.trim()) return 'The text is empty.';
  if (/"getppid_libc"\s*:/.test(text)) return 'This is a syscost result, not a count of calls.';
  if (!tool) return 'There is no table of system calls in this text.';
  return `This is the output of ${tool.name}, which ${WHY_NOT[tool.holds]}.`;
}

function mergeRows(rows: Row[]): Row[] {
  const merged = new Map<string, Row>();
  for (const { name, count, errors = 0 } of rows) {
    const before = merged.get(name);
    merged.set(name, row(name, count + (before?.count ?? 0), errors + (before?.errors ?? 0)));
  }
  return [...merged.values()]
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));
}

function count(text: string): Counts {
  if (text.length > MAX_COUNTS_LENGTH)
    throw new Refusal('text', 'The text is over 4 MiB. Paste only the table at its end.');
  const lines = plainLines(text);
  const plain = lines.join('\n');
  const tool = recogniseTool(plain);
  const reader = tool && READERS[tool.id];
  if (!reader) throw new Refusal('text', `${whyUnreadable(plain, tool)} ${WHAT_TO_PASTE}`);

  const { by, rows, unlisted = 0, seconds, notes } = reader(lines);
  const calls = mergeRows(rows);
  const total = sum(calls);
  if (!calls.length) {
    const message = `This output of ${tool.name} has no rows with calls: it is cut off, or nothing was counted. Paste the whole table.`;
    throw new Refusal('table', message);
  }
  if (!Number.isSafeInteger(total + unlisted))
    throw new Refusal('calls', 'The counts are too large to be counts of calls. Check the text.');
  // strace's total row says exactly what is missing.
  if (tool.id !== 'strace' && lines.some(isEllipsis) && !notes.includes(ROWS_LEFT_OUT))
    notes.push(ROWS_LEFT_OUT);
  const duration = statedSeconds(lines) ?? (seconds || null);
  return { ok: true, tool: tool.id, by, calls, total, unlisted, seconds: duration, notes };
}

/** Reads a pasted count of system calls, or says why it cannot be read. */
export function readCounts(text: string): CountsReading {
  try {
    return count(text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ok: false, problems: [{ field: error.field, message: error.message }] };
  }
}
