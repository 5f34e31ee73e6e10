import { findPairs, machineKey, type Pair } from '../../analysis/pairs.ts';
import { fetchIndex, fetchOwnRuns, fetchPublished, fetchRun } from '../../data/client.ts';
import type { PublishedSource } from '../../result/published-schema.ts';
import type { Run } from '../../result/schema.ts';
import { ownEntries, runEntry, type Entry } from '../crowd/entries.ts';
import { publishedEntries } from '../crowd/published-entries.ts';

export interface RunInContext {
  run: Run;
  isPublic: boolean;
  pair: Pair | null;
  /** The same machine's other runs. */
  others: Entry[];
  entries: Entry[];
  published: PublishedSource[];
}

/** All that a result's page shows, at once, so that nothing arrives late and moves the rest. */
export async function fetchInContext(
  id: string
): Promise<RunInContext | { run: null; entries: Entry[] }> {
  const [run, index, published, own] = await Promise.all([
    fetchRun(id),
    fetchIndex(),
    fetchPublished(),
    fetchOwnRuns()
  ]);
  const entries = [
    ...ownEntries(own, index),
    ...index.map((summary) => runEntry(summary)),
    ...publishedEntries(published)
  ];
  if (!run) return { run, entries };

  const machine = machineKey(run.result);
  const others = entries.filter((entry) => entry.machine === machine && entry.id !== id);
  const summary = index.find((each) => each.id === id);
  // The index knows a public pair. A private run may pair with any run of its machine.
  const partnerIds = summary?.pair
    ? [summary.pair]
    : others
        .filter((other) => !summary || other.source === 'private')
        .slice(-8)
        .map((other) => other.id);
  const partners = (await Promise.all(partnerIds.map(fetchRun))).filter((other) => other !== null);
  const pair =
    findPairs([run, ...partners]).find(({ on, off }) => on.id === id || off.id === id) ?? null;
  return { run, isPublic: summary !== undefined, pair, others, entries, published };
}
