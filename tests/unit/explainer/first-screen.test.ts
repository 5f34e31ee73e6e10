import { expect, test } from 'vitest';
import { citedBesideHeadline } from '../../../src/lib/domain/crowd/listing/recent.ts';
import { causesTitle, explained } from '../../../src/lib/figures/breakdown/findings.ts';
import { answerOf } from '../../../src/lib/pages/explainer/answer.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { makeRun } from '../../fixtures/generate.ts';
import { knownRun } from '../../fixtures/known-machines.ts';
import { causesOf } from '../../fixtures/reference.ts';
import { plain } from '../analysis/support.ts';

const machine = (cpu, ns, options) =>
  makeRun({
    ...{ cpu, ns, kernel: '6.8.0', environment: 'vm', ...options },
    edit({ probes }) {
      probes.getppid_libc.ns = ns;
      probes.function_call.ns = 2;
    }
  });
const [fast, middle, slow] = [machine('sapphire', 80), machine('zen4', 230), machine('zen3', 470)];
const old = machine('skylake', 1200);

function answer(cpus, own) {
  const view = { run: own ?? cpus[0], isOwn: !!own, overview: { cpus } };
  const { time, equals, range, rule } = answerOf(view);
  return plain([time, equals, range, rule].join(' | '));
}

test.each([
  [
    [fast, middle, slow, old],
    /^200 ns \| about 100 function calls \| We measured 80 ns to 470 ns on current CPUs, and up to 1.2 µs on older ones. \| the median of our 3 current CPUs, rounded from 230 ns. All are virtual machines on Linux 6.8$/
  ],
  [[fast, machine('zen3', 470, { environment: 'bare-metal' })], /ns. All are on Linux 6.8$/],
  [[fast, machine('zen3', 470, { kernel: '6.1.0' })], /ns. All are virtual machines$/],
  [[old, machine('haswell', 400)], /400 ns to 1.2 µs. \| the median of our 2 CPUs/],
  [[slow, old], /^500 ns .* on the one current CPU that we measured, a virtual machine on/]
])('the headline is one round number, and says which machines it is for: %#', (cpus, words) => {
  expect(answer(cpus)).toMatch(words);
});

test('the reader gets their own number, unrounded', () => {
  expect(answer([fast, slow], middle)).toMatch(/^230 ns .* 100 function calls .* on this machine$/);
});

test('a cited laptop or desktop and a cited Arm server stand beside ours', () => {
  const kinds = citedBesideHeadline(loadPublished('results')).map(({ kind }) => kind);
  expect(kinds).toEqual([expect.stringMatching(/laptop|desktop/), 'Arm server']);
  expect(citedBesideHeadline([])).toEqual([]);
});

test('the bars’ title contrasts the two ends, and gives no share that is only a premise', () => {
  const [iceLake, zen4, skylake] = ['Ice Lake', 'Zen 4', 'Skylake'].map((name) => knownRun(name));
  const sandbox = makeRun({ cpu: 'zen2', environment: 'sandbox' });
  const runs = [iceLake, zen4, skylake, sandbox];
  const all = explained(runs, causesOf(runs));
  expect(causesTitle(all)).toBe(
    'Mitigations are about 89% of a call on the Skylake, and about 58% on the Zen 4'
  );
  expect(causesTitle(all, zen4)).toBe('Mitigations are about 58% of a call on the Zen 4');
  for (const run of [sandbox, iceLake]) expect(causesTitle(all, run)).toMatch(/^We cannot say/);
});
