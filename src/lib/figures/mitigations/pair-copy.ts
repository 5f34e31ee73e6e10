/** How a pair's price shrinks as each call moves more data. */
import { isReallyMore, NO_REAL_DIFFERENCE } from '$lib/domain/cost/difference.ts';
import { copyCurve, type CopyPoint } from '$lib/domain/cost/copy.ts';
import { formatBytes, formatRatio } from '$lib/domain/text/units.ts';
import { publishedEntries } from '$lib/domain/cost/published.ts';
import { linearAxis } from '../../charts/axes.ts';
import type { Axis, Point } from '../../charts/types.ts';
import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
import type { Result } from '$lib/domain/result/schema.ts';

const SLIGHT = `under ${NO_REAL_DIFFERENCE * 100}%`;

/** A copy's time with mitigations on, over its time with them off. */
export interface Slowdown {
  bytes: number;
  ratio: number;
}

export interface CopyContrast extends Slowdown {
  on: CopyPoint;
  off: CopyPoint;
}

/** The buffer sizes that both runs measured. */
export function copyContrast(on: Result, off: Result): CopyContrast[] {
  const offCurve = copyCurve(off);
  return copyCurve(on).flatMap((point) => {
    const other = offCurve.find(({ bytes }) => bytes === point.bytes);
    return other ? [{ bytes: point.bytes, on: point, off: other, ratio: point.ns / other.ns }] : [];
  });
}

/** The first published copy that was timed both ways. */
export function publishedSlowdowns(sources: PublishedSource[]) {
  const [entry] = publishedEntries(sources, 'copy_slowdowns');
  const ratioAt = (at: number) => 1 + (entry?.percent_slower[at] ?? 0) / 100;
  return (
    entry && {
      ...entry,
      slowdowns: entry.bytes.map((bytes, at) => ({ bytes, ratio: ratioAt(at) }))
    }
  );
}

export function extraTime(slowdowns: Slowdown[]): { points: Point[]; y: Axis } {
  const points = slowdowns.map(({ bytes, ratio }) => ({ x: bytes, y: 100 * (ratio - 1) }));
  const y = linearAxis(Math.max(10, ...points.map(({ y }) => y)), {
    // Noise a little below zero would otherwise be given a whole tick of its own.
    min: Math.min(0, ...points.map(({ y }) => y).filter((y) => y < -5)),
    format: (value) => `${value}%`,
    label: 'extra time with mitigations on'
  });
  return { points, y };
}

export function copyContrastTitle(contrast: Slowdown[]): string {
  const [first] = contrast;
  if (!first) return 'These runs have no copy curve in common';
  const size = formatBytes(first.bytes);
  if (!isReallyMore(first.ratio)) return `Even with a ${size} buffer, a copy pays ${SLIGHT}`;
  const opening = `With a ${size} buffer a copy takes ${formatRatio(first.ratio)} as long`;
  const gone = contrast.find(({ ratio }) => !isReallyMore(ratio));
  return gone
    ? `${opening}; at ${formatBytes(gone.bytes)} the price is ${SLIGHT}`
    : `${opening}, and no size measured brings the price ${SLIGHT}`;
}
