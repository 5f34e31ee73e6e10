import { compareValues, UNKNOWN, type Dimension } from '$lib/domain/crowd/listing/dimensions.ts';
import { entryTitle, type Entry } from '$lib/domain/crowd/listing/entries.ts';
import { countsInCrowd, setsOf, standingRuns } from '$lib/domain/crowd/crowd.ts';
import { narrowed, runToShow } from '$lib/domain/crowd/typical.ts';
import type { GalleryState } from './state.ts';

type Order = Pick<GalleryState, 'sort' | 'descending' | 'unit'>;

const SOURCE_ORDER = { private: 0, measured: 1, published: 2 };

/** Ranks the distinct values once, which is far quicker than collating for every comparison. */
function ranks(values: string[], dimension: Dimension): (number | null)[] {
  const distinct = [...new Set(values)].sort((a, b) => compareValues(dimension, a, b));
  const rankOf = new Map(distinct.map((value, rank) => [value, value === UNKNOWN ? null : rank]));
  return values.map((value) => rankOf.get(value) ?? null);
}

function keys(entries: Entry[], { sort, unit }: Order): (number | string | null)[] {
  if (sort === 'cost') return entries.map((entry) => entry[unit]);
  if (sort === 'date') return entries.map((entry) => entry.date);
  if (sort === 'machine') return entries.map((entry) => entryTitle(entry).toLowerCase());
  const field = (
    { kernel: 'release', mitigations: 'running', environment: 'environment' } as const
  )[sort];
  return ranks(
    entries.map((entry) => entry[field]),
    sort
  );
}

/** Sources stay apart, and what is unknown comes last in either direction. */
function sortEntries(entries: Entry[], state: Order): Entry[] {
  const direction = state.descending ? -1 : 1;
  const rows = keys(entries, state).map((key, index) => {
    const entry = entries[index] as Entry;
    return { entry, key: key ?? 0, block: SOURCE_ORDER[entry.source] * 2 + Number(key === null) };
  });
  rows.sort(
    (a, b) => a.block - b.block || (a.key < b.key ? -direction : a.key > b.key ? direction : 0)
  );
  return rows.map(({ entry }) => entry);
}

/** A row for each machine, sorted by the typical run that stands for it. */
export function machineRows(entries: Entry[], order: Order) {
  const runsOf = new Map<Entry, Entry[]>();
  for (const runs of setsOf(sortEntries(entries, order), (run) => run.source + run.machine)) {
    const sound = narrowed(runs, [countsInCrowd, (run) => run.citation?.mitigated !== false]);
    runsOf.set(runToShow(runs[0]?.citation ? sound : standingRuns(sound), order.unit), runs);
  }
  const typicals = sortEntries([...runsOf.keys()], order);
  return typicals.map((typical) => ({ typical, runs: runsOf.get(typical) ?? [] }));
}

export type MachineRow = ReturnType<typeof machineRows>[number];
