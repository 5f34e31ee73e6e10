// Whether a call wipes a structure or only crowds it.
import { median } from 'd3-array';
import type { Result } from '../result/schema.ts';
import {
  STRUCTURE_IDS,
  STRUCTURES,
  wipeSweepIds,
  type Structure,
  type WipeState
} from '../result/wipe-structures.ts';
import { listed } from '../text/words.ts';

export type Effect = 'wiped' | 'crowded out' | 'kept' | 'unclear';

/** Cycles for one pass over `size` entries, in each state. */
export type WipePoint = { size: number } & Record<WipeState, number>;

/** The harm to entries at one size. The smallest size is subtracted, to remove fixed costs. */
export interface Loss {
  size: number;
  /** 0 if the call left them all, 1 if it did as much harm as displacing them on purpose. */
  share: number;
  /** Extra cycles an entry. */
  afterCall: number;
  whenCold: number;
}

export interface Wipe {
  name: Structure;
  label: string;
  effect: Effect;
  /** Null where the effect is unclear. */
  wiped: boolean | null;
  /** What fetching one lost entry costs; null if the probe could not see that. */
  refillCycles: number | null;
  points: WipePoint[];
  /** These cover only the sizes at which a cold pass is clearly slower than a warm one. */
  losses: Loss[];
}

const FEWEST_CYCLES = 50;
const LEAST_GROWTH = 1.25;
const [MOSTLY, SOME, HARDLY] = [0.6, 0.3, 0.15];

function findLosses([smallest, ...larger]: WipePoint[]): Loss[] {
  if (!smallest) return [];
  const rise = (point: WipePoint, state: WipeState) =>
    point[state] - point.warm - (smallest[state] - smallest.warm);
  const losses: Loss[] = [];
  let coldBefore = 0;
  for (const point of larger) {
    const [call, cold] = [rise(point, 'call'), rise(point, 'cold')];
    // Once the work outgrows the structure, even a warm pass misses, so larger sizes say nothing.
    if (losses.length > 0 && cold < LEAST_GROWTH * coldBefore) break;
    coldBefore = cold;
    if (cold < FEWEST_CYCLES) continue;
    const entries = point.size - smallest.size;
    losses.push({
      size: point.size,
      share: call / cold,
      afterCall: call / entries,
      whenCold: cold / entries
    });
  }
  return losses;
}

function effectOf(shares: number[], noisy: boolean): Effect {
  if (shares.every((share) => share >= -SOME && share <= HARDLY)) return 'kept';
  if (shares.every((share) => share >= MOSTLY)) return 'wiped';
  // Another thread on the core crowds entries out too.
  if (noisy) return 'unclear';
  const [first = 0, last = 0] = [shares[0], shares.at(-1)];
  const rising = shares.every((share, at) => share >= (shares[at - 1] ?? share) - HARDLY);
  const grows = Math.abs(first) <= SOME && last > HARDLY && last - first >= HARDLY;
  return rising && grows ? 'crowded out' : 'unclear';
}

export function judgeWipe(points: WipePoint[], noisy: boolean) {
  const losses = findLosses(points);
  if (losses.length < 2) return { effect: 'unclear' as Effect, refillCycles: null, losses: [] };
  const effect = effectOf(
    losses.map(({ share }) => share),
    noisy
  );
  const costs = losses.map((loss) => (effect === 'wiped' ? loss.afterCall : loss.whenCold));
  return { effect, refillCycles: median(costs) ?? null, losses };
}

function wipeOf({ sweeps, quality }: Result, name: Structure): Wipe | [] {
  const ids = wipeSweepIds(name);
  const curves = ids.map((id) => sweeps[id]);
  if (!curves.every((curve) => curve !== undefined)) return [];
  const points = (curves[0]?.size ?? []).flatMap((size) => {
    const [warm, call, cold] = curves.map((curve) => curve.cycles?.[curve.size.indexOf(size)]);
    return warm && call && cold && size >= 1 ? { size, warm, call, cold } : [];
  });
  const judged = judgeWipe(
    points,
    quality.causes.includes('busy_sibling') || ids.some((id) => quality.noisy?.includes(id))
  );
  const wiped = judged.effect === 'unclear' ? null : judged.effect === 'wiped';
  return { name, label: STRUCTURES[name].label, wiped, points, ...judged };
}

/** Every structure that the run probed: none in a quick run, or one from before these probes. */
export const wipes = (result: Result): Wipe[] =>
  STRUCTURE_IDS.flatMap((name) => wipeOf(result, name));

/**
 * What a call wipes, in a few words that machines can be grouped by. Null if that was not probed,
 * or if nothing was seen wiped and some effect is unclear.
 */
export function wipedNames(result: Result): string | null {
  const all = wipes(result);
  const wiped = all.filter((each) => each.wiped).map(({ label }) => label);
  if (wiped.length > 0) return listed(wiped);
  return all.filter((each) => each.wiped === false).length === STRUCTURE_IDS.length
    ? 'nothing'
    : null;
}
