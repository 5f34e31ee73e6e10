import fc from 'fast-check';
import { expect, test } from 'vitest';
import { summariseAll } from '../../../src/lib/domain/crowd/summary.ts';
import { runEntry } from '../../../src/lib/domain/crowd/listing/entries.ts';
import { toCsv, toJson } from '../../../src/lib/pages/gallery/table/export.ts';
import { applyFilters } from '../../../src/lib/pages/gallery/browse/filters.ts';
import { groupsOf } from '../../../src/lib/domain/crowd/listing/groups.ts';
import { confounders, likeForLike } from '../../../src/lib/domain/crowd/listing/like-for-like.ts';
import { publishedEntries } from '../../../src/lib/domain/crowd/listing/published-entries.ts';
import { questionsFor } from '../../../src/lib/pages/gallery/browse/questions.ts';
import { sortEntries } from '../../../src/lib/pages/gallery/table/sorting.ts';
import {
  DEFAULT_STATE,
  readState,
  writeState
} from '../../../src/lib/pages/gallery/browse/state.ts';
import { galleryView } from '../../../src/lib/pages/gallery/browse/view.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { makeRun, makeRuns } from '../../fixtures/generate.ts';

const entriesOf = (...machines) =>
  summariseAll(
    machines.map((options, seed) =>
      makeRun({ seed, cpu: 'zen4', kernel: '6.1.0', environment: 'vm', ...options })
    )
  ).map((summary) => runEntry(summary));
const costs = (entries) => entries.map(({ ns }) => ns);
const published = publishedEntries(loadPublished('results'));

test('only what was changed is in the address, and it reads back', () => {
  expect(writeState(DEFAULT_STATE)).toBe('');
  const state = {
    ...DEFAULT_STATE,
    by: 'kernel',
    vendor: ['AMD', 'a&b=c'],
    q: '#1 100%',
    mine: 80
  };
  expect(writeState(state)).toBe('?by=kernel&vendor=AMD&vendor=a%26b%3Dc&q=%231+100%25&mine=80');
  expect(readState(writeState(state))).toEqual(state);
  expect(readState('?by=colour&unit=ms&page=-3&mine=abc&sort=__proto__')).toEqual(DEFAULT_STATE);
});

test('a filter’s counts are what choosing it would show', () => {
  const entries = entriesOf({}, { cpu: 'icelake' }, { cpu: 'icelake', kernel: '6.8.0' });
  const { matching, facets } = applyFilters(entries, readState('?vendor=Intel&kernel=6.1'));
  const counts = (name) =>
    facets.find(({ dimension }) => dimension === name).options.map((o) => [o.value, o.count]);
  expect(matching).toEqual([entries[1]]);
  expect(counts('vendor')).toEqual([
    ['AMD', 1],
    ['Intel', 1]
  ]);
  expect(counts('kernel')).toEqual([
    ['6.1', 1],
    ['6.8', 1]
  ]);
});

test('disturbed runs are hidden until asked for, and then stay out of the statistics', () => {
  const entries = entriesOf({ ns: 100 }, { ns: 900, disturbed: true });
  expect(costs(applyFilters(entries, DEFAULT_STATE).matching)).toEqual([100]);
  const { matching } = applyFilters(entries, readState('?disturbed=true'));
  expect(costs(matching)).toEqual([100, 900]);
  expect(groupsOf(matching, 'measured', DEFAULT_STATE)[0].spread).toMatchObject({ max: 100 });
});

test('a machine counts once in a group, and published figures not at all', () => {
  const busy = [1, 2, 3].map((day) => ({ seed: 9, ns: 500, date: `2026-01-0${day}T00:00:00Z` }));
  const entries = [...entriesOf({ ns: 100 }, { ns: 120 }, ...busy), ...published];
  const groups = groupsOf(entries, 'measured', DEFAULT_STATE);
  expect(groups.map(({ spread }) => [spread.count, spread.median])).toEqual([[3, 120]]);
});

test('search takes a version whole, and a name with its number', () => {
  const entries = entriesOf({ ns: 61 }, { ns: 612, kernel: '6.12.4', cpu: 'zen3' });
  const found = (q) => costs(applyFilters(entries, { ...DEFAULT_STATE, q }).matching);
  expect([found('6.1'), found('ZEN 4'), found('amd'), found('(.*')]).toEqual([
    [61],
    [61],
    [61, 612],
    []
  ]);
});

test('the table sorts kernels as versions', () => {
  const entries = entriesOf({ kernel: '6.10.1' }, { kernel: '5.15.0' }, { kernel: '6.9.3' });
  const order = (search) => sortEntries(entries, readState(search)).map(({ kernel }) => kernel);
  expect(order('?sort=kernel')).toEqual(['5.15', '6.9', '6.10']);
  expect(order('?sort=kernel&descending=true')).toEqual(['6.10', '6.9', '5.15']);
});

test('a kernel is not credited with the speed of the CPUs that run it', () => {
  const old = entriesOf({ cpu: 'skylake', ns: 400 }, { cpu: 'haswell', ns: 500 });
  const recent = entriesOf(
    ...[{ cpu: 'skylake', ns: 440 }, { ns: 90 }, { ns: 95 }].map((o) => ({ ...o, kernel: '6.8.0' }))
  );
  expect(likeForLike(recent, old, 'kernel', 'ns')).toEqual({
    ratio: expect.closeTo(1.1),
    matches: 1
  });
  expect(confounders(recent, old, 'kernel')).toEqual(['microarchitecture']);
});

test('no comparison is suggested that the data cannot answer', () => {
  const asked = (entries) => JSON.stringify(questionsFor(entries));
  expect(asked(entriesOf({}))).not.toMatch(/kernel|container|cheaper/i);
  expect(asked(summariseAll(makeRuns(200)).map((run) => runEntry(run)))).toMatch(/cheaper/i);
});

test.each([
  ['=1+1', `"'=1+1"`],
  ['@SUM(A1)', `"'@SUM(A1)"`],
  ['a;-2', `"a;'-2"`],
  ['say "hi", twice', `"say ""hi"", twice"`]
])('the name %s stays text in CSV', (name, cell) => {
  const entries = entriesOf({ name });
  expect(toCsv(entries, 'stat')).toContain(`,${cell},`);
  expect(JSON.parse(toJson(entries, 'stat'))[0].name).toBe(name);
});

test('any address gives a view whose words and positions are all defined', () => {
  const entries = [...summariseAll(makeRuns(40)).map((run) => runEntry(run)), ...published];
  const parts = [
    'by=kernel',
    'by=environment',
    'by=mitigations',
    'by=cpu',
    'unit=cycles',
    'mine=90',
    'vendor=AMD',
    'vendor=nobody',
    'source=published',
    'environment=sandbox',
    'kernel=6.8',
    'page=99',
    'disturbed=true',
    'microarchitecture=Zen 4',
    'microarchitecture=Ice Lake',
    'all=true'
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray(parts, { maxLength: 5 }), fc.nat(45), (query, count) => {
      const view = galleryView(entries.slice(count), readState(query.join('&')));
      const text = JSON.stringify(view.chart, (_, value) =>
        typeof value === 'number' ? `${value}` : value
      );
      expect(text).not.toMatch(/NaN|Infinity|undefined/);
    }),
    { seed: 1, numRuns: 200 }
  );
});
