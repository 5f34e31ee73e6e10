import { fetchIndex, fetchRun } from '$lib/data/client.ts';
import { pairingOf, type Pairing } from '$lib/data/other-half.ts';
import { ownRuns } from '$lib/data/own-runs.svelte.ts';
import type { CausesById } from '$lib/domain/cost/causes.ts';
import { causesOf } from '$lib/domain/crowd/explained.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { allEntries, type Entry } from '$lib/domain/crowd/listing/entries.ts';

export interface RunInContext extends Pairing {
  run: Run;
  isPublic: boolean;
  entries: Entry[];
  findCauses: () => CausesById;
}

/** Fetches all that a result's page shows together, so that nothing arrives late and moves the rest. */
export async function fetchInContext(
  id: string
): Promise<RunInContext | { run: null; entries: Entry[] }> {
  const [run, index] = await Promise.all([fetchRun(id), fetchIndex()]);
  const entries = allEntries(ownRuns.all, index, ownRuns.reference);
  if (!run) return { run, entries };

  const isPublic = index.some((each) => each.id === id);
  const pairing = await pairingOf(run, index);
  const halves = pairing.pair ? [pairing.pair.on, pairing.pair.off] : [];
  return {
    run,
    isPublic,
    ...pairing,
    entries,
    findCauses: () => causesOf([run, ...halves], index, ownRuns.reference)
  };
}
