import { findPairs, machineKey, type Pair } from '../analysis/pairs.ts';
import { summarise, type Summary } from '../analysis/summary.ts';
import type { Run } from '../result/schema.ts';
import { fetchListed } from './client.ts';
import { isShared, ownRuns } from './own-runs.svelte.ts';

export interface Pairing {
  pair: Pair | null;
  /** A private run's other half in the gallery. Asking for it would name the machine, so we have not. */
  unfetched: Summary | null;
}

/** The run with its other half, from the reader's files or the gallery. */
export async function pairingOf(run: Run, index: Summary[]): Promise<Pairing> {
  if (isShared(run.id)) {
    const { readExcerpts } = await import('./excerpt.ts');
    return { pair: findPairs(readExcerpts(run.id))[0] ?? null, unfetched: null };
  }
  const { mitigations } = summarise(run);
  const machine = machineKey(run.result);
  const listed = index
    .filter((row) => row.machine === machine && !row.disturbed && row.mitigations !== mitigations)
    .sort((a, b) => b.date.localeCompare(a.date))[0];
  const isKnownToServer = !ownRuns.isPrivate(run.id) || run.id === ownRuns.justMeasured?.id;
  const fetched = listed && isKnownToServer ? await fetchListed(listed.id) : null;
  const candidates = [...ownRuns.all.toReversed(), ...(fetched ? [fetched] : [])];
  const pair = candidates.flatMap((other) => findPairs([run, other]))[0] ?? null;
  return { pair, unfetched: pair || isKnownToServer ? null : (listed ?? null) };
}
