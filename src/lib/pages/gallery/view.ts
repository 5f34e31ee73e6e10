/** The ranking, the answer to a search and the table's rows, all made from the same entries. */
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import type { findCpus } from '$lib/domain/crowd/listing/find.ts';
import { fastestFirst, rankAll, rankAlone, type Rank } from '$lib/domain/crowd/listing/ranking.ts';
import { applyFilters } from './filters.ts';
import type { GalleryState } from './state.ts';

const rowKey = ({ entry }: Rank) => entry.source + entry.core;

/**
 * `listed` is what the page shows without a search, and `searched` is all that a search looks in.
 * A search replaces the rows of the CPUs that it finds, and leaves the others beside them.
 * `measured` is the ranking of the runs that pass the filters, if the caller has it already.
 */
export function viewOf(
  { listed, searched }: Record<'listed' | 'searched', Entry[]>,
  state: GalleryState,
  find: typeof findCpus | null,
  measured?: Rank[]
) {
  const [text, { unit }] = [state.q.trim(), state];
  const passing = applyFilters(listed, state);
  const finding = text && find ? find(text, applyFilters(searched, state), unit) : null;
  const picked = finding?.ranks ?? [];
  const replaced = new Set(picked.map(rowKey));
  const others = rankAll(passing, unit, measured).filter((rank) => !replaced.has(rowKey(rank)));
  // A sandbox's figure says nothing about its CPU, and would squeeze the other bars.
  const own = passing
    .filter((run) => run.source === 'private' && run[unit] && run.environment !== 'sandbox')
    .map((run) => rankAlone(run, unit));
  return {
    finding,
    ranks: fastestFirst([...others, ...picked, ...own]),
    picked: [...picked, ...own.filter(({ entry }) => finding?.found.includes(entry))],
    rows: finding?.found ?? passing
  };
}

export type View = ReturnType<typeof viewOf>;
