import { expect, test } from 'vitest';
import { causesOf } from '../../../src/lib/domain/crowd/summary.ts';
import { causesTitle, explained, timeTitle } from '../../../src/lib/figures/breakdown/findings.ts';
import {
  copySentence,
  onOffTitle,
  whySlowest
} from '../../../src/lib/figures/mitigations/findings.ts';
import { onAndOff } from '../../../src/lib/figures/mitigations/on-off.ts';
import { loadRuns } from '../../../src/lib/server/store.ts';
import { makePair, makeRun, makeRuns, toRun } from '../../fixtures/generate.ts';
import { plain } from '../analysis/support.ts';

const stored = loadRuns('results');
const [iceLake, zen4, zen3, skylake] = ['635ce52b', '2385861f', 'a3784f49', 'e26fcea5'].map(
  (start) => stored.find(({ id }) => id.startsWith(start))
);
const sandbox = makeRun({ cpu: 'zen2', environment: 'sandbox' });
const machines = (...runs) => explained(runs, causesOf(runs, []));
const said = (sentence, ...runs) => plain(sentence(runs, causesOf(runs, [])));

test('the breakdown’s title contrasts the two ends, or speaks of its subject', () => {
  const all = machines(iceLake, zen4, skylake, sandbox);
  expect(causesTitle(all)).toMatch(
    /^Mitigations are about \d\d% of a call on the Skylake, and next to none on the Ice Lake$/
  );
  expect(causesTitle(all, zen4)).toMatch(/^Mitigations are about \d\d% of a call on the Zen 4$/);
  expect(causesTitle(all, sandbox)).toBe(
    'We cannot say how much of a call on the Zen 2 is mitigations'
  );
});

test('mitigations are blamed for a gap only where they make most of it', () => {
  expect(said(whySlowest, iceLake, zen3)).toMatch(
    /^The slowest that we measured, the Zen 3, spends about \d+ ns of each call on buffer clearing \(VERW\) and Safe RET\. The fastest, the Ice Lake, runs none of any weight\.$/
  );
  expect(said(whySlowest, zen4, skylake)).toMatch(/the Zen 4, spends about \d+ ns on mitigations/);
  const slowClock = structuredClone(iceLake.result);
  slowClock.probes.getppid_libc.ns = 2000;
  for (const runs of [[zen3], [zen3, sandbox], [zen3, toRun(slowClock)]]) {
    expect(said(whySlowest, ...runs)).toBe('');
  }
});

test('off is estimated without a pair, and measured with one', () => {
  const title = (run, ...pairs) => plain(onOffTitle(run, onAndOff(machines(run), pairs)[0]));
  expect(title(zen3)).toMatch(/on the Zen 3 would take about \d+0 ns instead of 4\d\d ns$/);
  expect(title(iceLake)).toMatch(/would take about as long$/);
  expect(title(sandbox)).toMatch(/^Only a run with mitigations off/);
  const halves = makePair({ cpu: 'zen3', environment: 'vm', ns: 500 });
  const pair = { on: toRun(halves.on), off: toRun(halves.off) };
  for (const run of [pair.on, pair.off])
    expect(title(run, pair)).toBe(
      'With mitigations off, a call on the Zen 3 takes 200 ns instead of 500 ns'
    );
  expect(title(pair.off)).toMatch(/^Mitigations were off/);
});

test('other hardware with the same machine id is not given that machine’s pair', () => {
  const halves = makePair({ cpu: 'zen3', environment: 'vm', ns: 500 });
  const clone = structuredClone(skylake.result);
  clone.machine.id = halves.on.machine.id;
  const rows = onAndOff(machines(toRun(clone)), [{ on: toRun(halves.on), off: toRun(halves.off) }]);
  expect(rows.map(({ basis }) => basis).sort()).toEqual(['estimated', 'measured']);
});

test('the share of a copy is two calls’ mitigations over a read and a write', () => {
  const result = structuredClone(zen3.result);
  Object.assign(result.sweeps.copy_file, { size: [4096, 2 ** 20], ns: [2000, 400_000] });
  const run = toRun(result);
  // Whichever half is chosen, the share is of the copy that ran with mitigations.
  for (const chosen of [run, iceLake])
    expect(copySentence(chosen, { run, onNs: 500, offNs: 100 })).toMatch(
      /about 40% of .* 0\.2% in/
    );
  expect(copySentence(run, { run, onNs: 100, offNs: 99 })).toBe('');
});

test('no sentence has a hole in it, whatever the machines', () => {
  const runs = makeRuns(24);
  runs.forEach((run, at) => {
    const some = runs.slice(at, at + 1 + (at % 4));
    const [row] = onAndOff(machines(run), []);
    const words = [
      causesTitle(machines(...some)),
      timeTitle(some),
      said(whySlowest, ...some),
      onOffTitle(run, row),
      row ? copySentence(run, row) : ''
    ];
    expect(words.join('\n')).not.toMatch(/NaN|undefined|null|Infinity|−| {2}| [.,]/);
  });
});
