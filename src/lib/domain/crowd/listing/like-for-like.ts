import { median, rollup } from 'd3-array';
import { oneRunPerMachine } from '../crowd.ts';
import type { TimeUnit } from '../../text/units.ts';
import { UNKNOWN, type Grouping } from './dimensions.ts';
import type { Entry } from './entries.ts';

const FACTORS = ['microarchitecture', 'kernel', 'environment', 'mitigations'] as const;
export type Factor = (typeof FACTORS)[number];

/** What else moves a syscall's cost, when groups differ in `by`. */
export function otherFactors(by: Grouping): Factor[] {
  const own = by === 'cpu' || by === 'vendor' ? 'microarchitecture' : by;
  return FACTORS.filter((factor) => factor !== own);
}

export interface LikeForLike {
  ratio: number;
  /** How many combinations of the other factors occur in both groups. */
  matches: number;
}

/**
 * The cost of `group` over that of `baseline`, among machines alike in every other factor. Plain
 * medians would credit a new kernel with the speed of the new CPUs that run it.
 */
export function likeForLike(
  group: Entry[],
  baseline: Entry[],
  by: Grouping,
  unit: TimeUnit
): LikeForLike | null {
  const factors = otherFactors(by);
  const costs = (entries: Entry[]) =>
    rollup(
      entries.filter((entry) => factors.every((factor) => entry[factor] !== UNKNOWN)),
      (alike) => median(oneRunPerMachine(alike), (entry) => entry[unit]),
      (entry) => factors.map((factor) => entry[factor]).join('\n')
    );
  const baselineCosts = costs(baseline);
  const logRatios = [...costs(group)].flatMap(([kind, cost]) => {
    const baselineCost = baselineCosts.get(kind);
    return cost && baselineCost ? Math.log(cost / baselineCost) : [];
  });
  const middle = median(logRatios);
  return middle === undefined ? null : { ratio: Math.exp(middle), matches: logRatios.length };
}

/** The other factors in which two groups are mostly made of different things. */
export function confounders(a: Entry[], b: Entry[], by: Grouping): Factor[] {
  return otherFactors(by).filter((factor) => {
    const shares = (entries: Entry[]) =>
      rollup(
        entries,
        (same) => same.length / entries.length,
        (entry) => entry[factor]
      );
    const sharesOfB = shares(b);
    let overlap = 0;
    for (const [value, share] of shares(a)) overlap += Math.min(share, sharesOfB.get(value) ?? 0);
    return overlap < 2 / 3;
  });
}
