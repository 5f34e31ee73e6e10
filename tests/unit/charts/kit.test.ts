import { expect, test } from 'vitest';
import { logAxis } from '../../../src/lib/charts/axes.ts';
import { boxOf, overlap, pileUp, placeLabels } from '../../../src/lib/charts/place.ts';

const options = { format: String };

test.each([
  [1e2, 1e8, [1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8]],
  [25, 2500, [100, 200, 1000, 2000]],
  [300, 700, [300, 400, 500, 600, 700]]
])('a log axis from %d to %d has round ticks', (min, max, ticks) => {
  expect(logAxis(min, max, options).ticks).toEqual(ticks);
});

test('sizes are ticked at powers of two', () => {
  const { ticks } = logAxis(1, 2 ** 24, { ...options, base: 2 });
  expect(ticks).toEqual([1, 32, 1024, 2 ** 15, 2 ** 20]);
});

test('ratios are ticked at halves and doubles', () => {
  expect(logAxis(1 / 2.2, 2.2, { ...options, base: 2 }).ticks).toEqual([0.5, 1, 2]);
});

test('a label turns back from the edge of the plot', () => {
  const [left, right] = placeLabels([
    { text: 'a long name', beside: [{ x: 0, y: 50 }] },
    { text: 'a long name', beside: [{ x: 100, y: 50 }] }
  ]);
  expect([left.side[0], right.side[0]]).toEqual([1, -1]);
});

test('a label keeps off a line that runs through its point', () => {
  const at = { x: 50, y: 50 };
  const falling = [{ x: 0, y: 100 }, at, { x: 100, y: 0 }];
  const [placed] = placeLabels([{ text: 'name', beside: [at] }], [falling]);
  expect(placed.side).toEqual([1, 1]);
});

test('the names of six lines that coincide do not touch', () => {
  const line = [100, 90, 80, 70, 60, 50, 40].map((x) => ({ x, y: 40 }));
  const labels = Array(6).fill({ text: 'io_uring', beside: line });
  const boxes = placeLabels(labels, [line]).map((placed) => boxOf('io_uring', placed));
  const touching = boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b) > 1));
  expect(touching).toEqual([]);
});

test('dots pile up only where they would touch', () => {
  expect(pileUp([0, 1, 2, 3.5, 10], 3)).toEqual([0, 1, 2, 0, 0]);
});
