import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runEntry } from '../../../src/lib/domain/crowd/listing/entries.ts';
import { publishedEntries } from '../../../src/lib/domain/crowd/listing/published-entries.ts';
import { rankCited, rankCpus } from '../../../src/lib/domain/crowd/listing/ranking.ts';
import { searchFor } from '../../../src/lib/domain/crowd/listing/search.ts';
import { summariseAll } from '../../../src/lib/domain/crowd/summary.ts';
import { rankRow } from '../../../src/lib/figures/standing/rows.ts';
import { standingTitle } from '../../../src/lib/figures/standing/standing.ts';
import { toCsv, toJson } from '../../../src/lib/pages/gallery/export.ts';
import { mostWanted, rankingTitle } from '../../../src/lib/pages/gallery/findings.ts';
import * as products from '../../../src/lib/domain/machine/products.ts';
import { galleryCodec } from '../../../src/lib/pages/gallery/state.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { parametersIn } from '../../../src/lib/ui/codec.ts';
import { makeRuns } from '../../fixtures/generate.ts';
import { entriesOf, plain } from './support.ts';

const ranked = (entries) => rankCpus(entries, 'ns').map(({ entry, cost }) => [entry.core, cost]);
const stateOf = (search) => galleryCodec.read(parametersIn(search));
const published = publishedEntries(loadPublished('results'));
const withoutSafeRet = ({ machine }) =>
  (machine.kernel.vulnerabilities.spec_rstack_overflow = 'Not affected');

test('anything mistyped in the address falls back to its default', () => {
  expect(stateOf('unit=ms&page=-3&sort=__proto__&cited=constructor')).toEqual(stateOf(''));
});

test('a CPU is one row, of its typical machine, however often another was run', () => {
  const busy = [1, 2, 3].map((day) => ({ seed: 9, ns: 500, date: `2026-01-0${day}T00:00:00Z` }));
  const entries = entriesOf({ ns: 100 }, { ns: 120 }, ...busy, { cpu: 'icelake', ns: 70 });
  expect(ranked([...entries, ...published])).toEqual([
    ['Ice Lake', 70],
    ['Zen 4', 120]
  ]);
  expect(plain(rankRow(rankCpus(entries, 'ns')[1], 'ns').note)).toBe(
    'Safe RET · 3 machines, 100–500 ns'
  );
});

test.each([
  ['disturbed', { disturbed: true }],
  ['in a sandbox', { environment: 'sandbox' }],
  ['in a container', { environment: 'container' }],
  ['under a filter', { edit: ({ machine }) => (machine.environment.seccomp_mode = 2) }],
  ['under a tool', { edit: ({ run }) => (run.under = 'strace 6.1') }],
  ['with mitigations off', { mitigations: 'off' }]
])('runs %s do not move a CPU’s row', (_, options) => {
  const others = [900, 901, 902].map((ns) => ({ ns, ...options }));
  expect(ranked(entriesOf({ ns: 100 }, ...others))).toEqual([['Zen 4', 100]]);
});

test('a cited row is a null call that no one disputes, and is drawn hollow', () => {
  const ranks = rankCited(published, 'ns');
  expect(ranks.length).toBeGreaterThan(10);
  for (const rank of ranks) {
    expect(rank.entry.citation).toMatchObject({ heavier: false, disputed: null });
    expect(rankRow(rank, 'ns').segments).toMatchObject([{ hollow: true, value: rank.entry.ns }]);
  }
});

test.each([
  ['7950X', 'Zen 4'],
  ['Ryzen 5 5500U', 'Zen 2'],
  ['R5 5600X', 'Zen 3'],
  ['7735HS', 'Zen 3'],
  ['AMD EPYC 9R45', 'Zen 5'],
  ['zen3', 'Zen 3'],
  ['i9-7900X', 'Skylake'],
  ['14900k', 'Raptor Lake'],
  ['Intel(R) Xeon(R) Platinum 8375C CPU @ 2.90GHz', 'Ice Lake'],
  ['E5-2680 v3', 'Haswell'],
  ['c7i', 'Sapphire Rapids'],
  ['m7i-flex.large', 'Sapphire Rapids'],
  ['c7gn.xlarge', 'Neoverse V1'],
  ['Graviton', 'Neoverse N1,Neoverse V1,Neoverse V2'],
  ['c3d-highcpu-8', 'Zen 4'],
  ['Standard_D4as_v6', 'Zen 4'],
  ['MacBook Air M2', 'Apple M2'],
  ['Raspberry Pi 5', 'Cortex-A76'],
  ['Raspberry Pi', 'Cortex-A53,Cortex-A72,Cortex-A76'],
  ['Ryzen', 'Zen,Zen+,Zen 2,Zen 3,Zen 4,Zen 5'],
  ['Mac', 'Apple M1,Apple M2,Apple M3,Apple M4,Apple M5'],
  ['M4', 'Apple M4'],
  ['m4.large', 'Haswell,Broadwell'],
  ['m5.metal', 'Skylake,Cascade Lake'],
  ['m3-megamem-64', 'Ice Lake'],
  ['c4.large', 'Haswell'],
  ['c4-standard-8', 'Emerald Rapids,Granite Rapids'],
  ['c3-standard-192-metal', 'Sapphire Rapids'],
  ['c3', 'Ivy Bridge,Sapphire Rapids'],
  ['m1.small', ''],
  ['Standard_M2', ''],
  ['i7-7740X', ''],
  ['Core m3-7Y30', ''],
  ['Pentium Gold 8505', ''],
  ['constructor', ''],
  ['(.*', '']
])('“%s” means %s', (text, cores) => expect(products.coresNamed(text).join()).toBe(cores));

test('a server core’s nearest generation is a server core’s', () => {
  const known = ['Alder Lake', 'Emerald Rapids'];
  expect(products.nearestCore(['Sapphire Rapids'], known)).toBe('Emerald Rapids');
});

test.each([
  ['zen3', ['Zen 3']],
  ['ZEN 4', ['Zen 4']],
  ['e5', ['Haswell']],
  ['lake', ['Ice Lake']],
  ['e5e5e5e5e5', ['Zen 3']],
  ['6.12', ['Zen 3']],
  ['6.1', ['Ice Lake', 'Haswell', 'Zen 4']],
  ['[\\^', []]
])('the text %s finds %j', (text, found) => {
  const entries = entriesOf(
    { cpu: 'zen3', machineId: 'e5'.repeat(8), kernel: '6.12.4' },
    ...['icelake', 'haswell', 'zen4'].map((cpu) => ({ cpu }))
  );
  expect(entries.filter(searchFor(text)).map(({ core }) => core)).toEqual(found);
});

test('what is wanted is what is missing, the slowest pair first', () => {
  const pair = [
    { seed: 9, cpu: 'zen3', ns: 500 },
    { seed: 9, cpu: 'zen3', ns: 90, mitigations: 'off' }
  ];
  const entries = entriesOf({ cpu: 'sapphire', ns: 80 }, { ns: 200 }, ...pair);
  const { cpus, pairs, bareMetal } = mostWanted(entries, rankCpus(entries, 'ns'));
  expect(cpus.join()).toContain('Neoverse V2');
  expect(cpus.join()).not.toContain('Sapphire');
  expect([pairs, bareMetal]).toEqual([['Zen 4', 'Sapphire Rapids'], true]);
});

test.each([
  [[{ ns: 100 }], '2× as much as on the one other Zen 4 with the same mitigations running'],
  [
    [
      { ns: 70, edit: withoutSafeRet },
      { cpu: 'skylake', ns: 900 }
    ],
    'is faster than every other CPU'
  ],
  [[190, 195, 200, 205, 210].map((ns) => ({ ns })), 'is typical of Zen 4 machines'],
  [[100, 110, 120, 130, 300].map((ns) => ({ ns })), 'is slower than 80% of Zen 4 machines'],
  [[], 'has no other CPU']
])('“the same” means the same mitigations running: %#', (others, finding) => {
  const entries = entriesOf({ ns: 200 }, ...others);
  expect(standingTitle(entries[0], entries, rankCpus(entries, 'ns'))).toMatch(finding);
});

test('a faster clock is not taken for a cheaper call, nor a tracer for a slow CPU', () => {
  const [own, other] = entriesOf({ ns: 200 }, { ns: 220 });
  const title = (run) => standingTitle(run, [other], []);
  expect(title({ ...own, cycles: other.cycles })).toContain('counted in cycles, typical');
  expect(title({ ...own, under: 'strace' })).toContain('the cost under strace');
});

test('an export says which figures are in dispute or in doubt, and why', () => {
  const disputed = published.filter(({ citation }) => citation.disputed);
  const [doubtful] = entriesOf({ edit: (result) => (result.method = 99) });
  const reasons = JSON.parse(toJson([...disputed, doubtful], 'stat')).map((row) => row.disputed);
  expect(disputed.length).toBeGreaterThan(0);
  expect(reasons).toEqual([
    ...disputed.map(({ citation }) => citation.disputed),
    expect.stringMatching(/method/)
  ]);
  expect(toCsv([doubtful], 'stat')).toMatch(/,disputed,.*\r\n.*measured by a method/);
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

test('any gallery is ranked in order, in words and lengths that are all defined', () => {
  const all = summariseAll(makeRuns(40)).map((run) => runEntry(run));
  fc.assert(
    fc.property(fc.subarray(all), fc.constantFrom('ns', 'cycles'), (entries, unit) => {
      const ranks = rankCpus(entries, unit);
      const rows = ranks.map((rank) => rankRow(rank, unit));
      const titles = entries.map((own) => standingTitle(own, entries, ranks));
      const text = [
        rankingTitle(ranks, 'getppid_libc', unit),
        ...titles,
        ...rows.map(({ note }) => note)
      ];
      expect(text.join()).not.toMatch(/NaN|Infinity|undefined|null/);
      ranks.forEach(({ cost }, at) => {
        expect(cost).toBeGreaterThanOrEqual(ranks[at - 1]?.cost ?? 0);
        expect(rows[at].segments.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(cost);
      });
    }),
    { seed: 1, numRuns: 50 }
  );
});
