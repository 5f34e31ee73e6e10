import { machineKey } from '$lib/domain/crowd/pairs.ts';
import { fetchIndex, fetchPublished, fetchRun } from '$lib/data/client.ts';
import { pairingOf, type Pairing } from '$lib/data/other-half.ts';
import { ownRuns } from '$lib/data/own-runs.svelte.ts';
import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { ownEntries, runEntry, type Entry } from '$lib/domain/crowd/listing/entries.ts';
import { publishedEntries } from '$lib/domain/crowd/listing/published-entries.ts';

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
