import { expect, test } from 'vitest';
import {
  citationLabel,
  featuredPairs,
  oneMarkEach,
  publishedFigures
} from '../../../src/lib/domain/cost/published.ts';
import { publishedEntries } from '../../../src/lib/domain/crowd/listing/published-entries.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';

const sources = loadPublished('results');
const named = (id) => sources.find((source) => source.id === id);

test('a person is cited by surname, and a body as its field says', () => {
  expect(['unikraft-2021', 'gvisor-2019'].map(named).map(citationLabel)).toEqual([
    'Kuenzer et al. 2021',
    'The gVisor Authors 2019'
  ]);
});

test('a field says whether a figure is mitigated, and its words do not', () => {
  const source = named('flexos-2022');
  const reworded = source.syscalls.map((figure) => ({ ...figure, setting: 'on and off' }));
  const entries = publishedEntries([{ ...source, syscalls: reworded }]);
  expect(entries.map(({ citation }) => citation.mitigated)).toEqual([true, false]);
});

test('a source’s many boards make one mark a core', () => {
  const figures = publishedFigures([named('ti-sdk-2018-2026')]);
  expect([figures.length, oneMarkEach(figures).length]).toEqual([92, 6]);
});

test('the featured pairs come newest CPU first, and a disputed one is never among them', () => {
  const cpus = (some) => featuredPairs(some).map(({ cpu }) => cpu);
  expect(cpus(sources)).toEqual(['Apple M4 Pro', 'Zen 2', 'Coffee Lake', 'Skylake', 'Broadwell']);
  const disputed = named('i0pm-2021');
  expect(cpus([{ ...disputed, pairs: [{ ...disputed.pairs[0], featured: true }] }])).toEqual([]);
});
