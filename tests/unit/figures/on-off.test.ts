import { expect, test } from 'vitest';
import { kindsSentence, onOffTitle } from '$lib/figures/mitigations/findings.ts';
import { CALLS, onAndOff } from '$lib/figures/mitigations/on-off.ts';
import { makePair, makeRun, makeRuns, toRun } from '../../fixtures/generate.ts';
import { knownRun } from '../../fixtures/known-machines.ts';
import { machineOf } from '../../fixtures/reference.ts';
import { plain } from '../analysis/support.ts';

const [zen3, skylake, sapphire] = ['zen3', 'skylake', 'sapphire'].map((cpu) =>
  machineOf(makeRun({ cpu, environment: 'bare-metal', kernel: '6.12.9-arch1-1' }))
);
const halves = makePair({ cpu: 'zen3', environment: 'vm', ns: 500 });
const pair = { on: toRun(halves.on), off: toRun(halves.off) };
const title = (run, pairs = [], call = CALLS[0]) =>
  plain(onOffTitle(run, onAndOff([machineOf(run)], pairs, call)[0]));

test('off is estimated without a pair, and measured with one', () => {
  expect(title(zen3.run)).toMatch(/on the Zen 3 would take about \d+ ns instead of \d+ ns$/);
  expect(title(sapphire.run)).toMatch(/would take about as long$/);
  expect(title(makeRun({ environment: 'sandbox' }))).toMatch(/^Only a run with mitigations off/);
  for (const run of [pair.on, pair.off])
    expect(title(run, [pair])).toBe(
      'With mitigations off, a null call on the Zen 3 takes 200 ns instead of 500 ns'
    );
  expect(title(pair.off)).toMatch(/^Mitigations were off/);
});

test('a pair gives a real call its two measured times', () => {
  const [stat] = onAndOff([], [pair], CALLS[2]);
  expect([stat.onNs, stat.offNs]).toEqual([halves.on.probes.stat.ns, halves.off.probes.stat.ns]);
});

test('other hardware with the same machine id is not given that machine’s pair', () => {
  const clone = structuredClone(zen3.run.result);
  clone.machine.id = halves.on.machine.id;
  clone.machine.cpu.model = 8;
  const entries = onAndOff([machineOf(toRun(clone))], [pair]);
  expect(entries.map(({ basis }) => basis).sort()).toEqual(['estimated', 'measured']);
});

test.each([
  [zen3, 'The Zen 3 pays for Safe RET at every return.'],
  [skylake, 'The Skylake pays for PTI and VERW once a call.'],
  [sapphire, 'The Sapphire Rapids pays little for either kind.'],
  [
    machineOf(knownRun('Zen 3')),
    'The Zen 3 pays for VERW once a call and for Safe RET at every return.'
  ],
  [machineOf(knownRun('Zen 5')), expect.stringContaining('Its CPU does not need Safe RET')],
  [machineOf(pair.off), 'The Zen 3 has them switched off.'],
  [machineOf(makeRun({ environment: 'sandbox' })), '']
])('the prose says which kinds the chosen machine pays: %#', (machine, sentence) => {
  expect(kindsSentence(machine)).toEqual(sentence);
});

test('no sentence has a hole in it, whatever the machine and the call', () => {
  const machines = makeRuns(24).map((run) => machineOf(run));
  for (const machine of machines) {
    const titles = CALLS.map((call) => title(machine.run, [], call));
    const words = [kindsSentence(machine), ...titles].join('\n');
    expect(words).not.toMatch(/NaN|undefined|null[^ ]|Infinity|−| {2}| [.,]/);
  }
});
