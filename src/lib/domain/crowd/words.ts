import { isReallyDifferent } from '../cost/difference.ts';
import type { Spread } from './crowd.ts';
import {
  formatCost,
  formatNumber,
  formatRatio,
  formatShare,
  type TimeUnit
} from '../text/units.ts';

export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "2026-01-31 09:30 UTC" */
export const runDate = (date: string): string => `${date.slice(0, 16).replace('T', ' ')} UTC`;

/** "32–224 ns" or "763 ns–38.2 µs". */
export function costRange(
  { min, max }: Pick<Spread, 'min' | 'max'>,
  unit: TimeUnit,
  joiner = '–'
): string {
  const [low, high] = [formatCost(min, unit), formatCost(max, unit)];
  if (low === high) return low;
  const [number, lowUnit] = low.split('\u00a0');
  return `${lowUnit === high.split('\u00a0')[1] ? number : low}${joiner}${high}`;
}

/** Completes "costs … B": "12% more than", "2.4× as much as". */
export function gapWords(ratio: number): string {
  if (ratio >= 2) return `${formatRatio(ratio)} as much as`;
  return `${formatShare(Math.abs(ratio - 1))} ${ratio > 1 ? 'more' : 'less'} than`;
}

export const comparedWith = (ratio: number): string =>
  isReallyDifferent(ratio) ? gapWords(ratio) : 'about the same as';

export const UNITS = [
  { value: 'ns', label: 'ns' },
  { value: 'cycles', label: 'cycles' }
] as const;
