import { groups, median, min } from 'd3-array';
import { expect, test } from 'vitest';
import { oneRunPerMachine } from '../../../src/lib/domain/crowd/crowd.ts';
import { effectOf } from '../../../src/lib/domain/crowd/effect.ts';
import { runEntry } from '../../../src/lib/domain/crowd/listing/entries.ts';
import { findCpus } from '../../../src/lib/domain/crowd/listing/find.ts';
import { publishedEntries } from '../../../src/lib/domain/crowd/listing/published-entries.ts';
import { isRanked, rankCpus } from '../../../src/lib/domain/crowd/listing/ranking.ts';
import { recentCited, withoutRuns } from '../../../src/lib/domain/crowd/listing/recent.ts';
import { summariseAll } from '../../../src/lib/domain/crowd/summary.ts';
import { exposureNote } from '../../../src/lib/domain/machine/exposure-words.ts';
import { validateResult } from '../../../src/lib/domain/result/read.ts';
import { rankRow } from '../../../src/lib/figures/standing/rows.ts';
import { isHidden } from '../../../src/lib/pages/gallery/filters.ts';
import { firstView } from '../../../src/lib/pages/gallery/findings.ts';
import { machineRows } from '../../../src/lib/pages/gallery/sorting.ts';
import { galleryCodec } from '../../../src/lib/pages/gallery/state.ts';
import { viewOf } from '../../../src/lib/pages/gallery/view.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { parametersIn } from '../../../src/lib/ui/codec.ts';
import { makeRun, makeRuns } from '../../fixtures/generate.ts';
import { entriesOf, plain } from './support.ts';

const sources = loadPublished('results');
const stateOf = (search) => galleryCodec.read(parametersIn(search));
const costs = (rows) => rows.map((row) => row.cost ?? row.ns);
const onAws = ({ machine }) => (machine.environment.instance_type = 'c7a.large');

const RUNS = entriesOf(
  { ns: 200, name: 'Build machine' },
  { ns: 260, edit: onAws },
  { ns: 220 },
  { cpu: 'icelake', ns: 70 },
  { cpu: 'haswell', ns: 300, kernel: '5.4.0' },
  { cpu: 'haswell', ns: 399, kernel: '5.10.0' },
  { cpu: 'haswell', ns: 450, kernel: '6.12.1' },
  { cpu: 'skylake', ns: 900, seed: 50 },
  { cpu: 'skylake', ns: 90, seed: 50, mitigations: 'off' }
);

function viewFor(search, runs = RUNS) {
  const listed = [...runs, ...withoutRuns(recentCited(sources), runs)];
  const searched = [...runs, ...publishedEntries(sources)];
  return viewOf({ listed, searched }, stateOf(search), findCpus);
}

const measured = (rows) => rows.filter((row) => !(row.entry ?? row).citation);

test('the first view has every maker, and cites only recent CPUs that have no run', () => {
  const { ranks } = viewFor('');
  const vendors = ranks.map(({ entry }) => entry.vendor);
  expect(vendors).toEqual(expect.arrayContaining(['Intel', 'AMD', 'ARM', 'Apple']));
  expect(new Set(ranks.map(({ entry }) => entry.core)).size).toBe(ranks.length);
  expect(min(ranks, ({ entry }) => entry.citation?.cpuYear)).toBeGreaterThanOrEqual(2020);
});

test.each([
  ['q=Haswell 5.4', [300]],
  ['q=Haswell 6.12', [450]],
  ['q=E5-2680 v3 on Linux 6.12', [450]],
  ['q=Haswell&kernel=5.10', [399]],
  ['q=Skylake off', [90]],
  ['q=Skylake mitigations=off', [90]],
  ['q=c7a.large', [260]],
  ['q=c7a', [260]]
])('with %s the answer, the chart and the rows are of the same run', (search, expected) => {
  const { finding, picked, ranks, rows } = viewFor(search);
  const { core } = measured(picked)[0].entry;
  expect(plain(finding.text)).toContain(`We measured ${expected} ns`);
  expect(costs(measured(ranks).filter(({ entry }) => entry.core === core))).toEqual(expected);
  expect(costs(measured(rows))).toEqual(expected);
});

test.each([
  ['kernel=5.4', [300]],
  ['mitigations=off', [90]],
  ['vendor=Nobody', []]
])('the filter %s narrows the chart as it does the rows', (search, expected) => {
  const { ranks, rows } = viewFor(search);
  expect([costs(ranks), costs(rows)]).toEqual([expected, expected]);
});

test.each([
  ['7950X', /^“7950X” is Zen 4. We measured 220 ns on Zen 4 \(AMD Ryzen 9 7950X, Linux 6.1/, false],
  ['c7i', /is Sapphire Rapids. We have no run.*nearest generation/, true],
  ['Graviton', /no run of it. Others published .* on Neoverse V1/, true],
  ['Arm', /^We have \d+ CPUs, from .* \(cited\)/, true],
  ['Ryzen', /^We have \d+ CPUs/, false],
  ['Raspberry Pi', /Others published .*\(Raspberry Pi 4/, true],
  ['Raspberry Pi 4 Model B Rev 1.4', /Others published .*\(Raspberry Pi 4/, true],
  ['Intel(R) Xeon(R) CPU @ 2.00 GHz', /^We (have \d+ CPUs|measured)/, false],
  ['M2', /nearest generation that we have is Apple M\d, at .* \(cited\)/, true],
  ['Mac', /^We have no run of it. Others published .* on Apple M/, true],
  ['m4.large', /^“m4.large” is Haswell or Broadwell. We measured 399 ns/, false],
  ['m3-megamem-64', /is Ice Lake. We measured 70 ns/, false],
  ['c4.large', /is Haswell. We measured 399 ns/, false],
  ['Skylake off', /90 ns on Skylake \(.*without mitigations\)/, false],
  ['Haswell 2.6', /^No run and no cited figure matches/, true],
  ['toaster', /no CPU called “toaster”/, true],
  ['(.*', /no CPU called/, true]
])('a search for %s is answered, and what it quotes is drawn', (text, sentence, isWanted) => {
  const { finding, ranks } = viewFor(`q=${text}`);
  expect(plain(finding.text)).toMatch(sentence);
  expect(finding.isWanted).toBe(isWanted);
  expect(ranks).toEqual(expect.arrayContaining(finding.ranks));
});

test('a CPU’s row is typical in the unit that is shown', () => {
  const entries = summariseAll(makeRuns(500)).map((run) => runEntry(run));
  const machines = new Map(groups(oneRunPerMachine(entries.filter(isRanked)), ({ core }) => core));
  for (const unit of ['ns', 'cycles'])
    for (const { entry, cost } of rankCpus(entries, unit)) {
      const alike = machines
        .get(entry.core)
        .filter((one) => one.departures === entry.departures && one.avoidable === entry.avoidable);
      expect(cost / median(alike, (one) => one[unit]), entry.core).toBeCloseTo(1, 1);
    }
}, 30_000);

test('machines whose clocks differ have another typical run in cycles than in time', () => {
  const runs = entriesOf({ ns: 100 }, { ns: 150 }, { ns: 200 });
  const clocked = runs.map((run, at) => ({ ...run, cycles: [500, 300, 400][at] }));
  expect([rankCpus(clocked, 'ns'), rankCpus(clocked, 'cycles')].map(costs)).toEqual([[150], [400]]);
});

test('a guest’s needless mitigation is named, and gives way to any fair run of its CPU', () => {
  const [one, two, fair] = entriesOf({ ns: 180 }, { ns: 190 }, { ns: 40 }).map((run, at) => ({
    ...run,
    core: 'Zen 5',
    avoidable: at < 2 ? 'Safe RET' : null
  }));
  const zen5 = (runs) => viewFor('', runs).ranks.filter(({ entry }) => entry.core === 'Zen 5');
  expect(zen5([one]).map((rank) => rankRow(rank, 'ns').note)).toEqual([
    expect.stringMatching(/^cited/),
    exposureNote(one)
  ]);
  expect(costs(zen5([one, two, fair]))).toEqual([40]);
});

test('a machine that is fast because it is unprotected says so in its row and in an answer', () => {
  const edit = ({ machine }) => (machine.kernel.vulnerabilities.retbleed = 'Vulnerable');
  const { picked, finding } = viewFor('q=Ice Lake', entriesOf({ cpu: 'icelake', edit }));
  expect(rankRow(picked[0], 'ns').note).toContain('unprotected against an attack (Retbleed)');
  expect(finding.text).toContain('unprotected against an attack (Retbleed)');
});

test('the table has a row for each machine, led by its typical run with mitigations on', () => {
  const own = [{ ns: 100 }, { ns: 104 }, { ns: 102 }, { ns: 40, mitigations: 'off' }];
  const entries = entriesOf(...own.map((run) => ({ ...run, seed: 9 })), { ns: 70 });
  const rows = machineRows(entries, stateOf(''));
  expect(rows.map(({ typical, runs }) => [typical.ns, costs(runs)])).toEqual([
    [70, [70]],
    [102, [40, 100, 102, 104]]
  ]);
});

test('the table sorts kernels as versions', () => {
  const entries = entriesOf({ kernel: '6.10.1' }, { kernel: '5.15.0' }, { kernel: '6.9.3' });
  const order = (search) => machineRows(entries, stateOf(search)).map((row) => row.typical.kernel);
  expect(order('sort=kernel')).toEqual(['5.15', '6.9', '6.10']);
  expect(order('sort=kernel&descending=true')).toEqual(['6.10', '6.9', '5.15']);
});

test('a private run obeys the filters, but is not hidden for being disturbed', () => {
  const [run] = entriesOf({ ns: 100, disturbed: true });
  const own = { ...run, source: 'private' };
  const drawn = (search) => costs(measured(viewFor(search, [own]).ranks));
  expect([drawn(''), drawn('vendor=Intel')]).toEqual([[100], []]);
  expect([own, run].map(isHidden)).toEqual([false, true]);
});

test.each([
  ['name', (cpu) => (cpu.model_name = 'AMD Ryzen 9 7900X')],
  ['cache', (cpu) => (cpu.l3_bytes *= 2)]
])('a copy of a run with another CPU %s is not a second machine', (_, change) => {
  const original = makeRun({ seed: 1, cpu: 'zen4' });
  const copy = makeRun({ seed: 1, cpu: 'zen4', edit: ({ machine }) => change(machine.cpu) });
  expect(firstView(summariseAll([original, copy]).map((run) => runEntry(run))).machines).toBe(1);
  const { counted, sentences } = effectOf(copy, summariseAll([original]));
  expect(counted).toBe(false);
  // The build reads files in the order of their ids, so the reviewer must not be promised the original.
  expect(sentences[0]).toContain('may be the edited one');
});

test('an instance type from the form is shown and leaves the id alone; the firmware’s wins', () => {
  const sent = (run, instance_type) =>
    validateResult({ ...run.result, submission: { instance_type } });
  const [plainRun, awsRun] = [makeRun({ seed: 1 }), makeRun({ seed: 2, edit: onAws })];
  const runs = [plainRun, awsRun].map((run) => sent(run, 'c4d-standard-8').run);
  expect(runs.map(({ id }) => id)).toEqual([plainRun.id, awsRun.id]);
  expect(summariseAll(runs).map((run) => run.instance)).toEqual(['c4d-standard-8', 'c7a.large']);
  expect(sent(plainRun, 'my <b>box</b>').problems[0].message).toContain('such as c7i.large');
});
