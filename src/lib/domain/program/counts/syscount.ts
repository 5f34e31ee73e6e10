import { isCallName } from './names.ts';
import { refuseRepeats, severalRuns, wholeNumber, type Row, type Table } from './table.ts';

const DAY = 86_400;
const STATED_INTERVAL = /\bsyscount\S* (?:.* )?(?:-[a-zA-Z]*i|--interval)[ =]?(\d+)/;

function readRow(line: string, byProcess: boolean, timed: boolean): Row | null {
  const counted = timed ? line.replace(/\s+[\d.,]+$/, '') : line;
  const [, label = '', number] = /^\s*(\S.*?)\s+(\S+)$/.exec(counted) ?? [];
  const count = wholeNumber(number);
  const name = byProcess
    ? /^\d+\s+(.+)/.exec(label)?.[1]
    : (/^\[unknown: (\d+)\]$/.exec(label)?.[1] ?? (isCallName(label) ? label : undefined));
  return name && count !== null ? { name, count } : null;
}

/** With -i, each table is stamped with the time at which its interval ended. */
function intervalSeconds(lines: string[]): number | null {
  const stamps = lines.flatMap((line) => {
    const stamp = /\[(\d\d):(\d\d):(\d\d)\]$/.exec(line);
    return stamp ? [stamp.slice(1).reduce((time, part) => time * 60 + Number(part), 0)] : [];
  });
  const [first, second] = stamps;
  const interrupted = lines.some((line) => /\^C\[\d\d:/.test(line));
  if (first === undefined || (interrupted && stamps.length <= 2)) return null;
  if (second === undefined) return Number(STATED_INTERVAL.exec(lines.join('\n'))?.[1]) || null;
  const since = (stamp: number) => (stamp - first + DAY) % DAY;
  return since(second) + since(stamps.at(-1) ?? second);
}

/** The `syscount` of BCC, libbpf and perf-tools, which start from zero after each table. */
export function readSyscount(lines: string[]): Table {
  const runs = lines.filter((line) => /Tracing (.*syscall|PID)/.test(line)).length;
  const headers = lines.filter((line) => /(\b|\^C)(SYSCALL|COMM)\s+COUNT\b/.test(line));
  const byProcess = headers.some((line) => line.includes('COMM'));
  if (runs > 1 || (byProcess && headers.some((line) => line.includes('SYSCALL'))))
    throw severalRuns('syscount');

  const timed = headers.some((line) => line.includes('TIME'));
  const rows = lines
    .slice(lines.indexOf(headers[0] ?? '') + 1)
    .flatMap((line) => readRow(line, byProcess, timed) ?? []);
  if (headers.length === 1 && !byProcess) refuseRepeats('syscount', rows);
  const listsAll = lines.some((line) => line.includes('Ctrl-C to end'));
  const notes = listsAll
    ? []
    : ['syscount prints only its top rows, so the real count may be higher.'];
  if (headers.length > 1) notes.push(`Its ${headers.length} intervals were added together.`);
  if (lines.some((line) => line.includes('Tracing failed'))) notes.push('Only failed calls count.');
  return { by: byProcess ? 'process' : 'name', rows, seconds: intervalSeconds(lines), notes };
}
