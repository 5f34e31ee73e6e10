import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { excerptOf } from '../../../src/lib/domain/result/excerpt.ts';
import {
  callsText,
  gapOf,
  LANGUAGES,
  printingTitle,
  snippetOf
} from '../../../src/lib/pages/explainer/runtimes/printing.ts';
import { makeResult } from '../../fixtures/generate.ts';

const line = (ns: number) => ({ ns, spread_ns: 1 });
const timed = (usual: number, buffered: number, flushed?: number) => ({
  version: '1',
  usual: line(usual),
  buffered: line(buffered),
  flushed: flushed ? line(flushed) : null
});

test.each(LANGUAGES)(
  '$name shows two loops, from the file that the benchmark embeds',
  ({ id, file }) => {
    const table = readFileSync('native-bench/src/runtimes/toolchains.c', 'utf8');
    expect(table).toMatch(new RegExp(`\\{"${id}", "[^"]+", "${file}"`));
    const source = readFileSync(`native-bench/runtimes/${file}`, 'utf8');
    const gap = gapOf(timed(2, 1, source.includes('flushed:') ? 3 : undefined));
    const [before, after] = gap.map(({ way }) => snippetOf(source, way));
    expect(before).not.toBe(after);
    for (const snippet of [before, after]) {
      expect(snippet).toMatch(/^for .*line/ms);
      expect(snippet.split('{').length).toBe(snippet.split('}').length);
    }
  }
);

test.each([
  [timed(1500, 100), 'A buffer makes printing 15× faster in X'],
  [timed(300, 290, 2400), 'X buffers already, and flushing each line makes it 8× slower'],
  [timed(105, 100), 'A buffer saves X little here'],
  [timed(90, 100), 'A buffer saves X little here'],
  [undefined, 'This run did not time X']
])('the title says what the run found: %#', (runtime, title) => {
  expect(printingTitle('X', runtime)).toBe(title);
});

test('calls are told by the line', () => {
  expect([1.0001, 2, 0.009766, null].map(callsText)).toEqual([
    'one call a line',
    '2 calls a line',
    'one call for 102 lines',
    'calls not counted'
  ]);
});

test('a link carries a private run’s languages only for the figure that draws them', () => {
  const result = makeResult({ runtimes: true });
  expect(excerptOf(result, ['runtimes']).runtimes).toEqual(result.runtimes);
  expect(excerptOf(result, ['stat']).runtimes).toBeUndefined();
});
