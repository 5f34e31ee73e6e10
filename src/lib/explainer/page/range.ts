import type { Overview } from '../../analysis/overview.ts';
import {
  oneMarkEach,
  publishedFigures,
  publishedPairs,
  type PublishedFigure
} from '../../analysis/published.ts';
import { formatNumber, formatTime } from '../../analysis/units.ts';
import type { PublishedSource } from '../../result/published-schema.ts';

/** Null calls in nanoseconds, leaving out sandboxes and the disputed. */
export function comparableFigures(sources: PublishedSource[]): PublishedFigure[] {
  const disputed = publishedPairs(sources).flatMap(({ disputed, on, off }) =>
    disputed ? [on.key, off.key] : []
  );
  const comparable = publishedFigures(sources).filter(
    ({ unit, environment, heavier, key }) =>
      unit === 'ns' && environment !== 'sandbox' && !heavier && !disputed.includes(key)
  );
  return oneMarkEach(comparable).sort((a, b) => a.value - b.value);
}

const between = (min: number, max: number) => `from ${formatTime(min)} to ${formatTime(max)}`;

export function rangeTitle(
  { range, machines }: Pick<Overview, 'range' | 'machines'>,
  published: number[]
): string {
  if (range && (machines >= 5 || (machines > 1 && published.length < 2))) {
    return `There is no one number: ${formatNumber(machines)} machines run ${between(range.ns.min, range.ns.max)}`;
  }
  return published.length < 2
    ? 'One machine is not the typical one. Add yours.'
    : `There is no one number: published figures run ${between(Math.min(...published), Math.max(...published))}`;
}
