import { findPairs, type Pair } from '../domain/crowd/pairs.ts';
import { pairFor } from '../domain/crowd/sides.ts';
import { summarise, type Summary } from '../domain/crowd/summary.ts';
import type { Run } from '../domain/result/schema.ts';
import { fetchListed } from './client.ts';
import { isShared, ownRuns } from './own-runs.svelte.ts';

export interface Pairing {
  pair: Pair | null;
  /** A gallery run that pairs with a private one. Fetching it would reveal the reader's machine. */
  unfetched: Summary | null;
}

function otherSide(run: Summary, rows: Summary[]): Summary | null {
  const { on, off } = pairFor(run, rows) ?? {};
  const isOn = on?.mitigations === run.mitigations && on.protections === run.protections;
  return (isOn ? off : on) ?? null;
}

/** Finds the run that pairs with this one, among the reader's own files or else in the gallery. */
export async function pairingOf(run: Run, index: Summary[], own = ownRuns.all): Promise<Pairing> {
  if (isShared(run.id)) {
    const { readExcerpts } = await import('../domain/result/excerpt.ts');
    return { pair: findPairs(readExcerpts(run.id))[0] ?? null, unfetched: null };
  }
  const summary = summarise(run);
  const listed = otherSide(summary, index);
  // The request must not depend on the reader's other runs, or it would reveal what they hold.
  const isKnownToServer = !ownRuns.isPrivate(run.id) || run.id === ownRuns.justMeasured?.id;
  const fetched = listed && isKnownToServer ? await fetchListed(listed.id) : null;
  const kept = otherSide(
    summary,
    own.map((each) => summarise(each))
  );
  const half = own.find(({ id }) => id === kept?.id) ?? fetched;
  return half
    ? { pair: findPairs([run, half])[0] ?? null, unfetched: null }
    : { pair: null, unfetched: isKnownToServer ? null : listed };
}
