import { listed } from '$lib/domain/text/words.ts';
import type { Effect, Wipe } from '$lib/domain/cost/wipes.ts';
import { formatCycles } from '$lib/domain/text/units.ts';
import type { WipeState } from '$lib/domain/result/wipe-structures.ts';

export const EFFECTS: Record<Effect, string> = {
  wiped: 'flushed',
  'crowded out': 'partly evicted',
  kept: 'kept',
  unclear: 'unclear'
};

const having = (wipes: Wipe[], effect: Effect): string =>
  listed(wipes.filter((wipe) => wipe.effect === effect).map(({ label }) => `the ${label}`));

export function wipesTitle(wipes: Wipe[], cpu: string): string {
  const [wiped, crowded] = [having(wipes, 'wiped'), having(wipes, 'crowded out')];
  if (wiped) return `On ${cpu}, a null call flushes ${wiped}`;
  if (!crowded && !having(wipes, 'kept')) return 'This run cannot tell what a call flushes';
  const nothing = having(wipes, 'unclear') ? 'nothing that this run could see' : 'none of these';
  return `On ${cpu}, a null call flushes ${nothing}${crowded && `, but evicts part of ${crowded}`}`;
}

export const refillText = ({ refillCycles }: Wipe): string =>
  refillCycles === null ? 'not seen' : formatCycles(Math.round(refillCycles));

/** The structure that a call harms most, which the figure opens with. */
export const mostHarmed = (wipes: Wipe[]): Wipe | undefined =>
  wipes.find(({ wiped }) => wiped) ??
  wipes.find(({ effect }) => effect === 'crowded out') ??
  wipes[0];

/** Cycles for each entry beyond the smallest size, as the analysis sees them. */
export function cyclesAnEntry({ points: [smallest, ...larger] }: Wipe, state: WipeState) {
  if (!smallest) return [];
  return larger.map((point) => ({
    x: point.size,
    y: Math.max(0, point[state] - smallest[state]) / (point.size - smallest.size)
  }));
}

/** A measured share can stray a little past either end. */
export const withinWhole = (share: number): number => Math.max(0, Math.min(1, share));
