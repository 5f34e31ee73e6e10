import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import { isRanked, rankCpus } from '$lib/domain/crowd/listing/ranking.ts';
import { mostWanted } from './findings.ts';

/** What no control changes. Its size follows the number of CPUs, not of results, so it is prerendered. */
export function firstView(entries: Entry[], ranks = rankCpus(entries, 'ns')) {
  const machines = new Set(entries.filter(isRanked).map(({ machine }) => machine)).size;
  return { ranks, machines, wanted: mostWanted(entries, ranks) };
}
