import type { Overview } from '../../analysis/overview.ts';
import { findPairs, machineKey } from '../../analysis/pairs.ts';
import { summarise, type Summary } from '../../analysis/summary.ts';
import { formatTime } from '../../analysis/units.ts';
import { fetchHost, fetchIndex, fetchOverview, fetchOwnRuns, fetchRun } from '../../data/client.ts';
import { machineLabel } from '../../figures/machine-label.ts';
import type { Run } from '../../result/schema.ts';
import type { View } from '../view.ts';
import type { Option } from './choice.svelte.ts';

export { readDropped } from '../../data/dropped-files.ts';
export { keepPrivateRuns } from '../../data/private-runs.ts';
export { fetchRun };

const CHOSEN = 'syscost:machine';
const LAST_MEASURED = 'syscost:last-measured';

/** A larger gallery offers a few typical machines here, and the rest from their own pages. */
const MOST_LISTED = 30;

/** Returns what was there. Without storage, a choice lasts until the page is reloaded. */
function exchange(key: string, value?: string): string | null {
  try {
    const before = localStorage.getItem(key);
    if (value) localStorage.setItem(key, value);
    return before;
  } catch {
    return null;
  }
}

export const remember = (id: string): void => void exchange(CHOSEN, id);

/** A run that `npm start` has just made wins once; after that, the reader's own choice does. */
export async function openingId(): Promise<string | null> {
  const { run } = await fetchHost();
  if (!run || exchange(LAST_MEASURED, run.id) === run.id) return exchange(CHOSEN);
  remember(run.id);
  return run.id;
}

/** Under `npm start`, results may have arrived since the page was built. */
export const currentOverview = async (built: Overview): Promise<Overview> =>
  (await fetchHost()).writable ? fetchOverview() : built;

async function otherSides(run: Run, overview: Overview): Promise<string[]> {
  if (run.id === overview.defaultRun?.id) {
    return overview.defaultPair ? [overview.defaultPair.off.id] : [];
  }
  const machine = machineKey(run.result);
  return (await fetchIndex())
    .filter((row) => row.machine === machine && !row.disturbed)
    .sort((a, b) => b.date.localeCompare(a.date))
    .slice(0, 12)
    .map(({ id }) => id);
}

/** The run with its latest other half, from the reader's files or the gallery. */
export async function pairOf(run: Run, overview: Overview): Promise<View['pair']> {
  const stored = await Promise.all((await otherSides(run, overview)).map(fetchRun));
  const candidates = [...(await fetchOwnRuns()).reverse(), ...stored];
  return candidates.flatMap((other) => (other ? findPairs([run, other]) : []))[0] ?? null;
}

const option = (row: Summary): Option => ({
  id: row.id,
  label: `${formatTime(row.ns)} · ${row.name ? `${row.name}: ` : ''}${machineLabel(row)}${row.mode === 'quick' ? ' (quick run)' : ''}`
});

export async function options(overview: Overview): Promise<{ own: Option[]; gallery: Option[] }> {
  const own = (await fetchOwnRuns()).map((run) => summarise(run));
  const listed = overview.runs <= MOST_LISTED ? await fetchIndex() : overview.representatives;
  const rows = [...listed, ...(overview.defaultRun ? [summarise(overview.defaultRun)] : [])];
  const unique = new Map(
    rows
      .filter((row) => !row.disturbed || row.id === overview.defaultRun?.id)
      .map((row) => [row.id, row])
  );
  for (const { id } of own) unique.delete(id);
  return {
    own: own.map(option),
    gallery: [...unique.values()].sort((a, b) => a.ns - b.ns).map(option)
  };
}
