import { UNKNOWN } from '$lib/domain/crowd/listing/dimensions.ts';
import { caveatsOf, type Entry } from '$lib/domain/crowd/listing/entries.ts';
import { DOUBTS } from '$lib/domain/crowd/summary.ts';

type Cell = string | number | boolean | null;

const COLUMNS: Record<string, (entry: Entry, probe: string) => Cell> = {
  source: (entry) => entry.source,
  id: (entry) => (entry.citation ? null : entry.id),
  machine: (entry) => (entry.citation ? null : entry.machine),
  name: (entry) => entry.name,
  cpu: (entry) => entry.cpu,
  vendor: (entry) => entry.vendor,
  microarchitecture: (entry) => entry.microarchitecture,
  arch: (entry) => entry.arch,
  kernel: (entry) => entry.release,
  mitigations: (entry) => entry.citation?.mitigations ?? entry.mitigations,
  environment: (entry) => entry.environment,
  date: (entry) => entry.date,
  disturbed: (entry) => (entry.citation ? null : entry.disturbed),
  probe: (entry, probe) => entry.citation?.call ?? probe,
  ns: (entry) => entry.ns,
  cycles: (entry) => entry.cycles,
  citation: (entry) => (entry.citation ? `${entry.study}: ${entry.citation.title}` : null),
  url: (entry) => entry.citation?.url ?? null,
  caveats: (entry) => entry.citation && caveatsOf(entry.citation),
  disputed: ({ citation, doubt }) => citation?.disputed ?? (doubt && `It ${DOUBTS[doubt]}.`),
  mitigations_running: (entry) => entry.running,
  instance_type: (entry) => entry.instance,
  unprotected_against: (entry) => entry.unprotected,
  needless_mitigations: (entry) => entry.avoidable
};

const record = (entry: Entry, probe: string): [string, Cell][] =>
  Object.entries(COLUMNS).map(([column, read]) => {
    const cell = read(entry, probe);
    return [column, cell === UNKNOWN ? null : cell];
  });

/**
 * A spreadsheet runs text that starts with = + - or @, quoted or not, so that gets an apostrophe.
 * One that splits at semicolons starts a cell after each, so text there gets one too.
 */
function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const inert = cell.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}

/** The byte order mark tells Excel that this is UTF-8. */
export function toCsv(entries: Entry[], probe: string): string {
  const rows = entries.map((entry) => record(entry, probe).map(([, cell]) => csvCell(cell)));
  return `\ufeff${[Object.keys(COLUMNS), ...rows].map((row) => `${row.join()}\r\n`).join('')}`;
}

export const toJson = (entries: Entry[], probe: string): string =>
  `${JSON.stringify(
    entries.map((entry) => Object.fromEntries(record(entry, probe))),
    null,
    2
  )}\n`;
