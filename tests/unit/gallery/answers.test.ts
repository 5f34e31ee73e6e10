import * as v from 'valibot';
import { expect, test } from 'vitest';
import { didKernelsSlowIt, isArmCheaper } from '../../../src/lib/domain/crowd/listing/answers.ts';
import {
  kernelLines,
  releaseNumber,
  upgradeEffect
} from '../../../src/lib/domain/crowd/listing/kernels.ts';
import { publishedEntries } from '../../../src/lib/domain/crowd/listing/published-entries.ts';
import { recentCited } from '../../../src/lib/domain/crowd/listing/recent.ts';
import { publishedSchema } from '../../../src/lib/domain/result/published-schema.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { entriesOf, plain, summariesOf } from './support.ts';

const sourceOf = (figures, more = {}) =>
  v.parse(publishedSchema, {
    id: 'made-up',
    title: 'Made up',
    authors: ['Nobody'],
    url: 'https://example.org/',
    where: 'Nowhere',
    syscalls: figures.map((figure) => ({
      microarchitecture: 'Neoverse V1',
      arch: 'aarch64',
      environment: 'bare-metal',
      call: 'getppid',
      mitigations: 'unknown',
      unit: 'ns',
      ...figure
    })),
    ...more
  });

const seriesOf = (series, costs) =>
  Object.entries(costs).map(([kernel, value]) => ({ series, kernel, value }));

test.each([
  [50, 'Here, yes'],
  [150, 'Not as a rule'],
  [300, 'Not here']
])('an Arm CPU at %i ns is set against the whole range of x86', (value, verdict) => {
  const x86 = summariesOf({ ns: 200 }, { cpu: 'icelake', ns: 70 });
  const old = { value: 900, microarchitecture: 'Cortex-A53' };
  const answer = isArmCheaper(x86, [sourceOf([{ value, cpu_year: 2022 }, old])]);
  expect(plain(answer.text)).toBe(
    `${verdict}: a call takes ${value} ns on 1 recent Arm CPU (all cited), and 70–200 ns on 2 x86 CPUs.`
  );
});

test('a question that the data cannot answer gets no answer', () => {
  const runs = summariesOf({ ns: 200 });
  expect([isArmCheaper(runs, []), didKernelsSlowIt(runs, [])]).toEqual([null, null]);
});

test('the recent cited figures hold a personal computer and an Arm server, each with its kind', () => {
  const recent = recentCited(loadPublished('results'));
  const kinds = recent.map(({ arch, citation }) => `${arch} ${citation.soldAs}`);
  expect(kinds).toEqual(expect.arrayContaining(['x86_64 laptop', 'aarch64 server']));
  expect(kinds.join()).not.toContain('null');
});

test('the kernels are judged on the upgrade with most evidence, whatever it shows', () => {
  const source = sourceOf([
    ...seriesOf('a', { '5.10': 100, 6.1: 150, 6.6: 120 }),
    ...seriesOf('b', { '5.10': 100, 6.1: 120, 6.6: 119 }),
    ...seriesOf('c', { '5.10': 100, 6.1: 101 }),
    ...seriesOf('d', { 4.19: 100, 5.4: 900 })
  ]);
  expect(didKernelsSlowIt([], [source]).text).toBe(
    'Perhaps: a call on Linux 6.1 typically costs 20% more than on 5.10, across 3 Arm machines timed by Nobody, but compilers and settings change too.'
  );
  const effect = (...upgrade) => upgradeEffect(kernelLines(publishedEntries([source])), upgrade);
  expect([effect('5.10', '6.1'), effect('6.1', '6.6'), effect('5.4', '6.6')]).toEqual([
    'got slower on 2 of 3 Arm machines (median +20%)',
    'got faster on 1 of 2 Arm machines (median −10%)',
    'has not been compared on any one machine'
  ]);
});

test('the crowd’s own runs make a line, in cycles', () => {
  const runs = ['6.1.0', '6.1.9', '6.12.3'].map((kernel) => ({ seed: 1, kernel, ns: 200 }));
  const [line] = kernelLines(entriesOf(...runs));
  expect([line.unit, Object.keys(line.costs)]).toEqual(['cycles', ['6.1', '6.12']]);
  expect(didKernelsSlowIt(summariesOf(...runs), []).text).toBe(
    'Not on the whole: a call on Linux 6.12 typically costs about the same as on 6.1, across 1 machine timed by syscost.'
  );
});

test.each([
  ['machine', { seed: 2 }],
  ['boot setting', { mitigations: 'off' }],
  ['method', { edit: (result) => (result.method = 3 - result.method) }],
  ['environment', { environment: 'container' }],
  ['degree of quiet', { disturbed: true }]
])('runs of another %s are not joined by a line', (_, other) => {
  expect(kernelLines(entriesOf({ seed: 1 }, { seed: 1, kernel: '6.12.0', ...other }))).toEqual([]);
});

test.each([
  [{}, {}, 1],
  [{ call: 'getpid' }, {}, 0],
  [{ mitigations: 'default' }, {}, 0],
  [{ unit: 'cycles' }, {}, 0],
  [{ series: null }, {}, 0],
  [{}, { tool: 'another' }, 0]
])('a cited series that changes %j or %j makes %i lines', (figure, source, count) => {
  const [first, second] = seriesOf('a', { 6.1: 100, 6.6: 120 });
  const sources = [sourceOf([first]), sourceOf([{ ...second, ...figure }], { id: 'b', ...source })];
  expect(kernelLines(publishedEntries(sources))).toHaveLength(count);
});

test('one release follows another across major versions', () => {
  const gap = (from, to) => releaseNumber(to) - releaseNumber(from);
  expect([gap('3.19', '4.0'), gap('4.20', '5.0'), gap('5.19', '6.0')]).toEqual([1, 1, 1]);
});
