import { interpretKeys, type View } from './bpftrace-keys.ts';
import { Refusal, ROWS_LEFT_OUT, severalRuns, sum, wholeNumber } from './table.ts';
import type { Row, Table } from './table.ts';

const ENTRY = /^\s*(?:\^C)?@(\w{0,64})(?:\[(.*)\])?:\s+(\S+)$/;
const NOT_A_COUNT = /(^|_)(bytes|size|[nmu]s|[nmu]?secs|time|lat|latency|start|ts|dur\w*)($|_)/;
const MOST_TELLING_FIRST: Table['by'][] = ['name', 'number', 'process', 'total'];
const MOST_MAPS = 64;
const EXAMPLE = "bpftrace -e 'tracepoint:syscalls:sys_enter_* { @[probe] = count(); }'";

interface Entry extends Row {
  line: number;
}

function readMaps(lines: string[]): Map<string, Entry[]> {
  const maps = new Map<string, Entry[]>();
  lines.forEach((text, line) => {
    const [, map, name = '', value] = ENTRY.exec(text) ?? [];
    const count = wholeNumber(value);
    if (map === undefined || count === null) return;
    if (!maps.has(map)) maps.set(map, []);
    maps.get(map)?.push({ name, count, line });
  });
  return maps;
}

/** A map that repeats a key was printed several times. */
function printings(entries: Entry[]): Entry[][] {
  if (new Set(entries.map(({ name }) => name)).size === entries.length) return [entries];
  const all: Entry[][] = [];
  const seen = new Set<string>();
  for (const entry of entries) {
    if (all.at(-1)?.at(-1)?.line !== entry.line - 1 || seen.has(entry.name)) {
      all.push([]);
      seen.clear();
    }
    seen.add(entry.name);
    all.at(-1)?.push(entry);
  }
  return all;
}

/** The time between printings. Ctrl-C prints once more, after a time that nothing states. */
function printingSeconds(lines: string[], program: string, map: string): number {
  const pattern = `\\b(?:interval|i):(ms|s):(\\d+)\\s*\\{[^}]*\\bprint\\(@${map}\\b`;
  const [, unit, period = 0] = new RegExp(pattern).exec(program) ?? [];
  const stopped = lines.findIndex((line) => line.includes('^C'));
  if (stopped >= 0 && lines.slice(stopped).some((line) => ENTRY.test(line))) return 0;
  return Number(period) / (unit === 'ms' ? 1000 : 1);
}

/** How the pasted program, if there is one, fills a map: its key, and whether it counts. */
function assignment(program: string, map: string) {
  const pattern = new RegExp(
    `@${map}(?:\\[([^\\n=]{0,120})\\])?\\s{0,8}(\\+\\+|\\+?=\\s{0,8}\\w+)`
  );
  const [, key = '', value] = pattern.exec(program) ?? [];
  return { key, counts: value ? /\+\+|count$|\+=\s*1$/.test(value) : !NOT_A_COUNT.test(map) };
}

export function readBpftrace(lines: string[]): Table {
  if (lines.filter((line) => /Attach(ing|ed) \d+ probe/.test(line)).length > 1)
    throw severalRuns('bpftrace');
  const program = lines
    .filter((line) => !ENTRY.test(line))
    .join('\n')
    .slice(0, 20_000);
  const probes = program.match(/\b(t|tracepoint|[ku](ret)?probe|kfunc|fentry|profile):[\w:*/.]+/g);
  const countsCalls = !probes || probes.some((probe) => /sys_|syscall/.test(probe));

  const views: (View & { map: string; seconds: number; notes: string[] })[] = [];
  for (const [map, entries] of [...readMaps(lines)].slice(0, MOST_MAPS)) {
    const { key, counts } = assignment(program, map);
    const cleared = program.includes(`clear(@${map})`) || program.includes(`zero(@${map})`);
    const printed = printings(entries);
    const last = printed.at(-1) ?? [];
    const view = counts && countsCalls && interpretKeys(cleared ? entries : last, `${map} ${key}`);
    const outcome = cleared ? 'all were added together' : 'only the last is counted';
    const notes = last === entries ? [] : [`@${map} was printed several times; ${outcome}.`];
    if (view)
      views.push({
        ...view,
        map,
        seconds: printed.length * printingSeconds(lines, program, map),
        notes
      });
  }

  // Maps are different views of the same calls, so one stands for all.
  const rank = (view: View) => MOST_TELLING_FIRST.indexOf(view.by);
  const [best, ...others] = views.sort((a, b) => rank(a) - rank(b) || sum(b.rows) - sum(a.rows));
  if (!best)
    throw new Refusal('table', `This bpftrace output has no count of system calls. Try ${EXAMPLE}`);

  const { by, rows, seconds, notes } = best;
  if (others.length)
    notes.push(`Only @${best.map} is counted: the other maps may count the same calls again.`);
  if (lines.some((line) => /\bTop \d+ /.test(line))) notes.push(ROWS_LEFT_OUT);
  if (by === 'number')
    notes.push('Call numbers differ between architectures. Run ausyscall --dump there for names.');
  return { by, rows, seconds, notes };
}
