import type { Verdict, Wipe } from '$lib/domain/cost/wipes.ts';
import { withinWhole } from '$lib/figures/wipes/findings.ts';
import { wipeSweepIds } from '$lib/domain/result/wipe-structures.ts';

export const WIPE_PROBES = wipeSweepIds('l1_data');

const MOST_SLOTS = 64;

export function evictionTitle({ verdict, label }: Wipe): string {
  const titles: Record<Verdict, string> = {
    wiped: `Here a call wipes the ${label}, however little you keep in it`,
    'crowded out': `Here a call only crowds the ${label}: a small working set survives`,
    kept: `Here a call leaves the ${label} nearly as it found it`,
    unclear: `This run cannot tell what a call does to the ${label}`
  };
  return titles[verdict];
}

/** For each working set that can tell: the entries that one call loses, and their price. */
export const evictions = ({ losses }: Wipe) =>
  losses.map(({ size, share, afterCall }) => {
    const lost = Math.round(size * withinWhole(share));
    return { size, share: withinWhole(share), lost, cycles: lost && Math.round(afterCall * size) };
  });

/** The tone of each slot of a grid that `largest` would fill. Losses are scattered over the set. */
export function slotsOf({ size, share }: { size: number; share: number }, largest: number) {
  const count = Math.min(largest, MOST_SLOTS);
  const yours = Math.ceil((count * size) / largest);
  const scattered = (slot: number) => (slot * slot * 12 + slot * 37 + 11) % MOST_SLOTS;
  const lost = Array.from({ length: yours }, (_, slot) => slot)
    .sort((a, b) => scattered(a) - scattered(b))
    .slice(0, Math.round(yours * share));
  return Array.from({ length: count }, (_, slot) => {
    if (slot >= yours) return undefined;
    return lost.includes(slot) ? 'after' : 'code';
  });
}
