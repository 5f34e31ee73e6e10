/**
 * Keeps labels and dots clear of one another, in percentages and without measuring the page.
 * Room is reckoned for a phone: in a larger chart each label takes only a part of the same box.
 */
import { least, pairs, range, sum } from 'd3-array';
import type { Point } from './types.ts';

/** Where a label lies from its point: -1 is left or below, 0 centred, 1 right or above. */
type Side = readonly [x: number, y: number];
export interface Placed {
  at: Point;
  side: Side;
}
export interface Label {
  text: string;
  /** The points that it may stand beside, the best first. */
  beside: Point[];
}
export type Box = Record<'left' | 'right' | 'bottom' | 'top', number>;

const LETTER = { width: 2.3, height: 9 };
const PADDING = 3;
/** The plot and as much of its margins as a label may use. */
const ROOM: Box = { left: -5, right: 107, bottom: 0, top: 109 };
// prettier-ignore
const SIDES: Side[] = [[1, 0], [-1, 1], [1, 1], [1, -1], [-1, -1], [0, 1], [0, -1]];

export function boxOf(text: string, { at, side: [across, up] }: Placed): Box {
  const width = text.length * LETTER.width + PADDING;
  const left = at.x + ((across - 1) * width) / 2;
  const bottom = at.y + ((up - 1) * LETTER.height) / 2;
  return { left, right: left + width, bottom, top: bottom + LETTER.height };
}

export const overlap = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.top, b.top) - Math.max(a.bottom, b.bottom));

/** Points all along a line, too close for a label to fit between them. */
const along = (line: Point[]): Point[] =>
  pairs(line).flatMap(([a, b]) =>
    range(0, 1, 2 / Math.max(2, Math.hypot(b.x - a.x, b.y - a.y))).map((part) => ({
      x: a.x + (b.x - a.x) * part,
      y: a.y + (b.y - a.y) * part
    }))
  );

/** Each label in turn takes the place that hides least of the lines and of the labels before it. */
export function placeLabels(labels: Label[], lines: Point[][] = []): (Placed | undefined)[] {
  const ink = labels.length ? lines.flatMap(along) : [];
  const taken: Box[] = [];
  function harm(box: Box): number {
    const outside = overlap(box, box) - overlap(box, ROOM);
    const crossed = ink.filter(
      ({ x, y }) => x > box.left + 1 && x < box.right - 1 && y > box.bottom + 1 && y < box.top - 1
    );
    return Math.round(outside + sum(taken, (other) => overlap(box, other)) + crossed.length * 6);
  }
  return labels.map(({ text, beside }) => {
    const places = beside.flatMap((at) => SIDES.map((side) => ({ at, side })));
    const best = least(places, (place) => harm(boxOf(text, place)));
    if (best) taken.push(boxOf(text, best));
    return best;
  });
}

/** The level of each dot, so that those closer than `gap` pile up. Positions must be in order. */
export function pileUp(positions: number[], gap: number): number[] {
  const ends: number[] = [];
  return positions.map((position) => {
    const free = ends.findIndex((end) => position - end >= gap);
    const level = free < 0 ? ends.length : free;
    ends[level] = position;
    return level;
  });
}
