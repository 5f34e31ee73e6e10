import { interpretKeys, type View } from './bpftrace-keys.ts';
import { isEllipsis, Refusal, ROWS_LEFT_OUT, sum, wholeNumber } from './table.ts';
import type { Row, Table } from './table.ts';

const ENTRY = /^\s*(?:\^C)?@(\w*)(?:\[(.*)\])?:\s+(\S+)$/;
const NOT_A_COUNT = /(^|_)(bytes|size|[nmu]s|[nmu]?secs|time|lat|latency|start|ts|dur\w*)($|_)/;
const MOST_TELLING_FIRST: Table['by'][] = ['name', 'number', 'process', 'total'];
const EXAMPLE = "bpftrace -e 'tracepoint:syscalls:sys_enter_* { @[probe] = count(); }'";

/** Each map's printings. A map is printed in one piece, so a repeated key starts the next. */
function readMaps(lines: string[]): Map<string, Row[][]> {
  const maps = new Map<string, Row[][]>();
  let printing: Row[] = [];
  let seen = new Set<string>();
  let previousMap: string | undefined;
  for (const line of lines) {
    const [, map, key = '', value] = ENTRY.exec(line) ?? [];
    const count = wholeNumber(value);
    if (map === undefined || count === null) continue;
    if (
      map !== previousMap ||
      seen.has(key) ||
      (count < (printing.at(-1)?.count ?? 0) && isAscending(printing))
    ) {
      printing = [];
      seen = new Set();
      if (!maps.get(map)?.push(printing)) maps.set(map, [printing]);
    }
    printing.push({ name: key, count });
    seen.add(key);
    previousMap = map;
  }
  return maps;
}

/** bpftrace prints the smallest count first, but people sort its output the other way. */
const isAscending = (rows: Row[]) => (rows[0]?.count ?? 0) < (rows.at(-1)?.count ?? 0);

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
    throw new Refusal('table', 'The text holds several runs of bpftrace. Paste one at a time.');
  const program = lines
    .filter((line) => !ENTRY.test(line))
    .join('\n')
    .slice(0, 20_000);
  const probes = program.match(/\b(t|tracepoint|[ku](ret)?probe|kfunc|fentry|profile):[\w:*/.]+/g);
  const countsCalls = !probes || probes.some((probe) => /sys_|syscall/.test(probe));

  const views: (View & { map: string; notes: string[] })[] = [];
  for (const [map, printings] of readMaps(lines)) {
    const { key, counts } = assignment(program, map);
    const cleared = program.includes(`clear(@${map})`) || program.includes(`zero(@${map})`);
    const entries = cleared ? printings.flat() : (printings.at(-1) ?? []);
    const view = counts && countsCalls && interpretKeys(entries, `${map} ${key}`);
    const outcome = cleared ? 'and they were added together' : 'and only the last is counted';
    const notes =
      printings.length > 1 ? [`@${map} has ${printings.length} printings, ${outcome}.`] : [];
    if (view) views.push({ ...view, map, notes });
  }

  // Maps are different views of the same calls, so one stands for all.
  const rank = (view: View) => MOST_TELLING_FIRST.indexOf(view.by);
  const [best, ...others] = views.sort((a, b) => rank(a) - rank(b) || sum(b.rows) - sum(a.rows));
  if (!best)
    throw new Refusal('table', `This bpftrace output has no count of system calls. Try ${EXAMPLE}`);

  const { by, rows, notes } = best;
  if (others.length)
    notes.push(`Only @${best.map} is counted: the other maps may count the same calls again.`);
  if (lines.some((line) => isEllipsis(line) || /\bTop \d+ /.test(line))) notes.push(ROWS_LEFT_OUT);
  if (by === 'number')
    notes.push('Call numbers differ between architectures. Run ausyscall --dump there for names.');
  return { by, rows, notes };
}
