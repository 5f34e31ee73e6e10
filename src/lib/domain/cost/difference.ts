import { formatRatio, formatShare } from '../text/units.ts';

/**
 * Two single figures closer than this share are called the same: boots, hosts and the core's clock
 * move a figure that much. Several runs a side can resolve less (see change.ts).
 */
export const NO_REAL_DIFFERENCE = 0.05;

/** Whether the first of two costs, given as their ratio, is really the greater. */
export const isReallyMore = (ratio: number): boolean => ratio >= 1 + NO_REAL_DIFFERENCE;

export const isReallyDifferent = (ratio: number): boolean =>
  isReallyMore(ratio) || isReallyMore(1 / ratio);

/** Completes "costs … B": "12% more than", "2.4× as much as". */
export function gapWords(ratio: number): string {
  if (ratio >= 2) return `${formatRatio(ratio)} as much as`;
  return `${formatShare(Math.abs(ratio - 1))} ${ratio > 1 ? 'more' : 'less'} than`;
}

export const comparedWith = (ratio: number): string =>
  isReallyDifferent(ratio) ? gapWords(ratio) : 'about the same as';
