import type { Overview } from '$lib/domain/crowd/overview.ts';
import {
  oneMarkEach,
  publishedFigures,
  publishedPairs,
  type PublishedFigure
} from '$lib/domain/cost/published.ts';
import { formatNumber, formatTime } from '$lib/domain/text/units.ts';
import type { PublishedSource } from '$lib/domain/result/published-schema.ts';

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

/** With fewer machines than this, ours may all be unusual. */
const ENOUGH_MACHINES = 5;

/** What the page leads with until enough are measured: all that is known, from end to end. */
export function leadingRange(
  { range, machines }: Pick<Overview, 'range' | 'machines'>,
  sources: PublishedSource[],
  chosenNs: number
): { min: number; max: number } | null {
  const published = comparableFigures(sources).map(({ value }) => value);
  if (machines >= ENOUGH_MACHINES || published.length < 2) return null;
  const all = [...published, chosenNs, ...(range ? [range.ns.min, range.ns.max] : [])];
  return { min: Math.min(...all), max: Math.max(...all) };
}

export function placeTitle(ns: number, published: number[]): string {
  const faster = published.filter((value) => value < ns).length;
  const [word, count] =
    2 * faster >= published.length ? ['slower', faster] : ['faster', published.length - faster];
  return `This machine is ${word} than ${count === published.length ? 'all' : `${count} of`} ${published.length} published figures`;
}

const between = (min: number, max: number) => `from ${formatTime(min)} to ${formatTime(max)}`;

export function rangeTitle(
  { range, machines }: Pick<Overview, 'range' | 'machines'>,
  published: number[]
): string {
  if (range && (machines >= ENOUGH_MACHINES || (machines > 1 && published.length < 2))) {
    return `There is no one number: ${formatNumber(machines)} machines run ${between(range.ns.min, range.ns.max)}`;
  }
  return published.length < 2
    ? 'One machine is not the typical one. Add yours.'
    : `There is no one number: published figures run ${between(Math.min(...published), Math.max(...published))}`;
}
