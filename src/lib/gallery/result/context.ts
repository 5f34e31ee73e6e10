import { machineKey } from '../../analysis/pairs.ts';
import { fetchIndex, fetchPublished, fetchRun } from '../../data/client.ts';
import { pairingOf, type Pairing } from '../../data/other-half.ts';
import { ownRuns } from '../../data/own-runs.svelte.ts';
import type { PublishedSource } from '../../result/published-schema.ts';
import type { Run } from '../../result/schema.ts';
import { ownEntries, runEntry, type Entry } from '../crowd/entries.ts';
import { publishedEntries } from '../crowd/published-entries.ts';

export interface RunInContext extends Pairing {
  run: Run;
  isPublic: boolean;
  /** The same machine's other runs. */
  others: Entry[];
  entries: Entry[];
  published: PublishedSource[];
}

/** All that a result's page shows, at once, so that nothing arrives late and moves the rest. */
export async function fetchInContext(
  id: string
): Promise<RunInContext | { run: null; entries: Entry[] }> {
  const [run, index, published] = await Promise.all([fetchRun(id), fetchIndex(), fetchPublished()]);
  const entries = [
    ...ownEntries(ownRuns.all, index),
    ...index.map((summary) => runEntry(summary)),
    ...publishedEntries(published)
  ];
  if (!run) return { run, entries };

  const machine = machineKey(run.result);
  const others = entries.filter((entry) => entry.machine === machine && entry.id !== id);
  const isPublic = index.some((each) => each.id === id);
  return { run, isPublic, ...(await pairingOf(run, index)), others, entries, published };
}
