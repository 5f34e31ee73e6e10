import fc from 'fast-check';
import { expect, test } from 'vitest';
import { summariseAll } from '../../../src/lib/domain/crowd/summary.ts';
import { formatTime } from '../../../src/lib/domain/text/units.ts';
import { byKernel } from '../../../src/lib/pages/gallery/answers/by-kernel.ts';
import { tracedCounts, tracedTitle } from '../../../src/lib/pages/gallery/answers/by-trace.ts';
import { byVendor } from '../../../src/lib/pages/gallery/answers/by-vendor.ts';
import { searchFor } from '../../../src/lib/pages/gallery/browse/search.ts';
import { readState } from '../../../src/lib/pages/gallery/browse/state.ts';
import { galleryView } from '../../../src/lib/pages/gallery/browse/view.ts';
import { GROUPINGS } from '../../../src/lib/domain/crowd/listing/dimensions.ts';
import { runEntry } from '../../../src/lib/domain/crowd/listing/entries.ts';
import { publishedEntries } from '../../../src/lib/domain/crowd/listing/published-entries.ts';
import { readCost } from '../../../src/lib/pages/gallery/overview/typed-cost.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { makeRun, makeRuns } from '../../fixtures/generate.ts';

const toEntries = (runs, source?) => summariseAll(runs).map((row) => runEntry(row, source));
const runsOf = (...machines) =>
  machines.map((options, seed) =>
    makeRun({ seed, cpu: 'zen4', kernel: '6.1.0', environment: 'vm', mode: 'quick', ...options })
  );
const entriesOf = (...machines) => toEntries(runsOf(...machines));
const chartOf = (entries, search = '') => galleryView(entries, readState(search)).chart;
const plain = (text) => text.replaceAll('\u00a0', ' ');
const published = publishedEntries(loadPublished('results'));

test('a question about a kernel is answered like for like, whatever its CPUs', () => {
  const entries = entriesOf(
    { ns: 100 },
    { ns: 98, kernel: '6.6.0' },
    ...['skylake', 'haswell'].map((cpu) => ({ cpu, ns: 400, kernel: '6.6.0' }))
  );
  expect(chartOf(entries, 'by=kernel').title).toBe(
    'Like for like, a syscall costs about the same on kernel 6.6 (−2%), against kernel 6.1'
  );
});

test('two machines that disagree are not averaged into a cost that neither has', () => {
  const { title } = chartOf(entriesOf({ ns: 100 }, { ns: 900 }));
  expect(plain(title)).toBe('A syscall costs 100 to 900 ns on AMD Zen 4');
});

/** The costs in some words, in nanoseconds. In "32–50 ns", the first borrows the second's unit. */
const costsIn = (text) =>
  [...plain(text).matchAll(/(?:(?<![\w.])([\d.]+)(?:–| to ))?([\d.]+) (ns|µs)/g)].flatMap(
    ([, low, high, unit]) => [low ?? high, high].map((n) => n * (unit === 'ns' ? 1 : 1000))
  );

test('a headline’s range is that of the rows under it, and its change is theirs', () => {
  const crowd = toEntries(makeRuns(90));
  const checked = new Set();
  const filters = [
    'vendor=AMD',
    'source=published',
    'environment=vm',
    'mitigations=off',
    'kernel=6.1&kernel=6.6'
  ];
  fc.assert(
    fc.property(
      fc.shuffledSubarray(crowd),
      fc.constantFrom(...GROUPINGS),
      fc.subarray(filters, { maxLength: 2 }),
      (some, by, query) => {
        const { title, lanes } = chartOf([...some, ...published], [`by=${by}`, ...query].join('&'));
        const { lane, rows } = lanes.find(({ lane }) => /measured|published/.test(lane)) ?? {};
        const [said] = title.split(';');
        if (/^Like for like/.test(said)) {
          checked.add('change');
          for (const { versus } of rows.filter((row) => row.versus))
            expect(said).toContain(/[\d.]+[%×]/.exec(versus)[0]);
        } else if (rows) {
          checked.add(lane);
          const ends = (costs) => [Math.min(...costs), Math.max(...costs)].map(formatTime);
          // A kernel's version before "to" is no cost.
          const quoted = costsIn(said.replace(/(?<=[nµ]s) (on|in|with) .*? to /, '; '));
          expect(ends(quoted)).toEqual(ends(rows.flatMap(({ text }) => costsIn(text))));
        }
      }
    ),
    { seed: 17, numRuns: 120 }
  );
  expect([...checked].sort()).toEqual(['change', 'measured', 'published']);
});

test('a disturbed private run is drawn unlike a good one', () => {
  const own = toEntries(runsOf({ ns: 100 }, { ns: 200, disturbed: true }), 'private');
  const [{ note, marks }] = chartOf(own).lanes[0].rows;
  expect([note, ...marks.map(({ kind }) => kind)]).toEqual([
    '2 runs, 1 disturbed',
    'own',
    'own-aside'
  ]);
});

test.each([
  ['zen3', ['Zen 3']],
  ['icelake', ['Ice Lake']],
  ['e5', ['Haswell']],
  ['v2', ['Neoverse V2']],
  ['lake', ['Ice Lake']],
  ['e5e5e5e5e5', ['Zen 3']],
  ['[\\^', []]
])('a search for %s finds %j', (text, found) => {
  const entries = entriesOf(
    { cpu: 'zen3', machineId: 'e5'.repeat(8) },
    ...['icelake', 'haswell', 'neoverseV2', 'zen4'].map((cpu) => ({ cpu }))
  );
  expect(entries.filter(searchFor(text)).map((entry) => entry.microarchitecture)).toEqual(found);
});

test.each([
  ['150 cycles', { value: 150, unit: 'cycles' }],
  ['1.5 µs', { value: 1500, unit: 'ns' }],
  ['0,063us', { value: 63, unit: 'ns' }],
  ['0.09 usecs/op', { value: 90, unit: 'ns' }],
  [' 1,486 C', { value: 1486, unit: 'cycles' }],
  ['92,5', { value: 92.5, unit: null }],
  ['5 apples', null],
  ['ns', null]
])('the reader’s “%s” is read', (text, cost) => expect(readCost(text)).toEqual(cost));

test('vendors are answered with their cores in order, and measured apart from published', () => {
  const measured = entriesOf({ ns: 90 }, { ns: 300, cpu: 'zen3' }, { ns: 20, mitigations: 'off' });
  const { title, lanes, cores } = byVendor([...measured, ...published]);
  expect(lanes.map(({ lane }) => lane)).toEqual(['measured', 'published']);
  expect(cores.measured.AMD.map(({ name, cost }) => plain(`${name} ${cost}`))).toEqual([
    'Zen 4 90 ns',
    'Zen 3 300 ns'
  ]);
  expect(title).toMatch(/others have published .* on Intel/);
  expect(byVendor([])).toBeNull();
});

test('a line joins one machine’s kernels, and no source has more than three', () => {
  const entries = entriesOf(
    { seed: 1, ns: 150, kernel: '6.12.0' },
    { seed: 1, ns: 100, kernel: '6.6.0' },
    { seed: 1, ns: 40, kernel: '6.8.0', mitigations: 'off' },
    { seed: 1, ns: 400, kernel: '5.15.0', environment: 'container' },
    { seed: 2, ns: 70 }
  );
  const answer = byKernel([...entries, ...published]);
  expect(answer.measured).toMatchObject([
    { points: [{ kernel: '6.6' }, { kernel: '6.12' }], ratio: 1.5 }
  ]);
  expect(answer.published.filter(({ name }) => name.startsWith('TI '))).toHaveLength(3);
  expect(byKernel(entries).title).toContain('dearer on 1 of 1');
});

test('traced counts set each null call beside the same without mitigations', () => {
  const trace = (cpu, setting, instructions, call = 'getppid') => ({
    id: `6.12_${cpu}_${call}_${setting}`,
    ...{ kernel: '6.12', cpu, call, setting, instructions }
  });
  const counts = tracedCounts([
    trace('zen3', 'default', 300),
    trace('zen3', 'off', 200),
    trace('zen3', 'default', 900, 'stat'),
    trace('a72', 'default', 250),
    trace('a72', 'off', 220)
  ]);
  expect(tracedTitle(counts)).toContain('add from 30 to 100 instructions');
});
