import { compareValues, UNKNOWN, type Dimension } from '$lib/domain/crowd/listing/dimensions.ts';
import { entryTitle, type Entry } from '$lib/domain/crowd/listing/entries.ts';
import { countsInCrowd, setsOf, standingRuns } from '$lib/domain/crowd/crowd.ts';
import { narrowed, runToShow } from '$lib/domain/crowd/typical.ts';
import type { TimeUnit } from '$lib/domain/text/units.ts';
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

/** A machine's runs and the typical one that stands for it, as places in the list of entries. */
export function machinesIn(entries: Entry[], unit: TimeUnit) {
  const at = (place: number) => entries[place] as Entry;
  function typicalAmong(places: number[]): number {
    const runs = places.map(at);
    const sound = narrowed(runs, [countsInCrowd, (run) => run.citation?.mitigated !== false]);
    return runs.indexOf(runToShow(runs[0]?.citation ? sound : standingRuns(sound), unit));
  }
  return setsOf([...entries.keys()], (place) => at(place).source)
    .flatMap((same) => setsOf(same, (place) => at(place).machine))
    .map((runs) => ({ runs, typical: runs[runs.length > 1 ? typicalAmong(runs) : 0] as number }));
}

/** Sources stay apart, and what is unknown comes last in either direction. */
function comparerOf(entries: Entry[], order: Order) {
  const direction = order.descending ? -1 : 1;
  const all = keys(entries, order);
  const blocks = entries.map(({ source }, at) => SOURCE_ORDER[source] * 2 + +(all[at] === null));
  return (a: number, b: number) => {
    const first = all[a] ?? 0;
    const second = all[b] ?? 0;
    const apart = (blocks[a] ?? 0) - (blocks[b] ?? 0);
    return apart || (first === second ? 0 : first < second ? -direction : direction);
  };
}

/** A row for each machine, sorted by its typical run, and then by its first. */
export function machineRows(
  entries: Entry[],
  order: Order,
  machines = machinesIn(entries, order.unit)
) {
  const at = (place: number) => entries[place] as Entry;
  const byKey = comparerOf(entries, order);
  return machines
    .map(({ typical, runs }) => {
      const sorted = runs.length > 1 ? runs.toSorted(byKey) : runs;
      return { typical, sorted, first: sorted[0] as number };
    })
    .sort((a, b) => byKey(a.typical, b.typical) || byKey(a.first, b.first) || a.first - b.first)
    .map(({ typical, sorted }) => ({ typical: at(typical), runs: sorted.map(at) }));
}

export type MachineRow = ReturnType<typeof machineRows>[number];
