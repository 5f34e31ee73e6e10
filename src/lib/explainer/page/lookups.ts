import { machineLabel } from '../../figures/machine-label.ts';
import type { Overview } from '../../analysis/overview.ts';
import { summarise, type Summary } from '../../analysis/summary.ts';
import { formatTime } from '../../analysis/units.ts';
import { fetchHost, fetchIndex, fetchOverview, fetchRun } from '../../data/client.ts';
import { pairingOf } from '../../data/other-half.ts';
import { ownRuns } from '../../data/own-runs.svelte.ts';
import { recall, store } from '../../data/storage.ts';
import type { Run } from '../../result/schema.ts';
import { CHOSEN } from './choice.svelte.ts';

const LAST_MEASURED = 'syscost:last-measured';

/** A larger gallery offers a few typical machines here, and the rest from their own pages. */
const MOST_LISTED = 30;

/** A run that `npm start` has just made wins once; after that, the reader's own choice does. */
function remembered(): string | null {
  const made = ownRuns.justMeasured?.id;
  if (made && recall(LAST_MEASURED) !== made)
    for (const key of [LAST_MEASURED, CHOSEN]) store(key, made);
  return recall(CHOSEN);
}

const option = (row: Summary) => ({
  id: row.id,
  label: `${formatTime(row.ns)}${row.disturbed ? ', disturbed' : ''} · ${row.name ? `${row.name}: ` : ''}${machineLabel(row)}${row.mode === 'quick' ? ' (quick run)' : ''}`
});

function options({ defaultRun, runs, representatives }: Overview, index: Summary[]) {
  const own = ownRuns.all.map((run) => summarise(run));
  const listed = (runs <= MOST_LISTED ? index : representatives).filter((row) => !row.disturbed);
  const rows = [...listed, ...(defaultRun ? [summarise(defaultRun)] : [])];
  const unique = new Map(rows.map((row) => [row.id, row]));
  for (const { id } of own) unique.delete(id);
  return {
    'Yours, in this browser': own.map(option),
    'From the gallery': [...unique.values()].sort((a, b) => a.ns - b.ns).map(option)
  };
}

/** The machine in the address, else the run just made, else the one remembered, else the default. */
export async function lookUp(linked: string, built: Overview) {
  // The reader's own runs need no connection.
  const host = await fetchHost().catch(() => null);
  // Under `npm start`, results may have arrived since the page was built.
  const overview = host?.writable ? await fetchOverview() : built;
  const { defaultRun, defaultPair } = overview;
  const id = linked || remembered();
  const isDefault = !id || id === defaultRun?.id;
  const needsIndex = !isDefault || overview.runs <= MOST_LISTED;
  const [wanted, index] = await Promise.all([
    isDefault ? defaultRun : fetchRun(id),
    needsIndex ? fetchIndex().catch(() => []) : []
  ]);
  const run: Run | null = wanted ?? defaultRun;
  const { pair, unfetched } = run
    ? await pairingOf(run, run === defaultRun ? [] : index)
    : { pair: null, unfetched: null };
  return {
    drawn: run && { run, pair: pair ?? (run === defaultRun ? defaultPair : null), overview },
    isMissing: !!linked && !wanted,
    unfetched,
    options: options(overview, index)
  };
}

export type Found = Awaited<ReturnType<typeof lookUp>>;
