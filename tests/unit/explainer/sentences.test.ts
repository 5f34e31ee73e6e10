import { render } from 'svelte/server';
import { describe, expect, test } from 'vitest';
import { answerOf } from '../../../src/lib/pages/explainer/answer.ts';
import Opening from '../../../src/lib/pages/explainer/Opening.svelte';
import { load } from '../../../src/routes/+page.server.ts';
import { typicalNs } from '../../../src/lib/domain/crowd/typical-call.ts';
import { makeRun } from '../../fixtures/generate.ts';
import { plain } from '../analysis/support.ts';
import PartWith from './PartWith.svelte';

const PARTS = Object.values(
  import.meta.glob(
    [
      '../../../src/lib/pages/explainer/sections/*.svx',
      '../../../src/lib/pages/{after-effects,batching,sampling,scripting}/*.svx'
    ],
    { eager: true, import: 'default' }
  )
);
const { overview, data } = load();
const usual = makeRun({ seed: 3, cpu: 'zen3', sampled: true });

const textOf = (run, defaultRun = usual) =>
  [Opening, ...PARTS]
    .map(
      (Part) =>
        render(PartWith, { props: { Part, run, data, overview: { ...overview, defaultRun } } }).body
    )
    .join()
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');

const headlineOnly = (result) => {
  result.run.mode = 'selected';
  Object.assign(result, {
    probes: { getppid_libc: result.probes.getppid_libc },
    sweeps: {},
    toggles: {},
    sampled: null
  });
};

describe.each([
  ['quick', makeRun({ mode: 'quick', ns: 58.5 })],
  ['partial', makeRun({ edit: headlineOnly })],
  ['arm64', makeRun({ cpu: 'neoverseN1' })],
  ['sandboxed', makeRun({ environment: 'sandbox' })],
  ['mitigations-off', makeRun({ cpu: 'skylake', mitigations: 'off' })]
])('with a %s run', (_, run) => {
  test.each([
    ['another to fall back on', usual],
    ['no other', run]
  ])('and %s, every sentence is whole, in the standard words', (_, defaultRun) => {
    const text = textOf(run, defaultRun);
    expect(text.length).toBeGreaterThan(8000);
    expect(text).not.toMatch(/NaN|undefined|Infinity|\[object/);
    expect(text).not.toMatch(
      /\b(dear(er)?|toll|way (in|out)|crossing|wipes?|defences?|chapter)\b/i
    );
    expect(text, 'only the reader’s is “this machine”').not.toMatch(/this machine/i);
  });
});

test('a figure that draws another run than the chosen one says whose, and why', () => {
  const run = makeRun({ mode: 'quick', cpu: 'haswell', sampled: false });
  run.result.skipped.io_uring_sqpoll = 'Operation not permitted';
  const text = textOf(run);
  expect(text).toContain('A quick run does not measure this, so this is the Zen 3.');
  expect(text).toContain('(Operation not permitted), so this is the Zen 3.');
  expect(text).toContain('made without --sample, so this is the Zen 3.');
});

describe('the first screen', () => {
  const machine = (cpu, ns) =>
    makeRun({
      cpu,
      ns,
      edit({ probes }) {
        probes.getppid_libc.ns = ns;
        probes.function_call.ns = 2;
      }
    });
  const [fast, middle, slow] = [
    machine('sapphire', 80),
    machine('zen4', 230),
    machine('zen3', 470)
  ];
  const old = machine('skylake', 1200);
  const answer = (cpus, own) => {
    const callNs = own ? own.result.probes.getppid_libc.ns : typicalNs(cpus);
    const view = { run: own ?? cpus[0], isOwn: !!own, callNs, overview: { cpus } };
    const { time, equals, range, rule } = answerOf(view);
    return plain([time, equals, range, rule].join(' | '));
  };

  test.each([
    [
      [fast, middle, slow, old],
      '200 ns | about 100 function calls | We measured 80 ns to 470 ns on current CPUs, and up to 1.2 µs on older ones. | the median of the current CPUs below'
    ],
    [[fast, slow, machine('skylake', 300)], '| We measured 80 ns to 470 ns on current CPUs. |'],
    [
      [old, machine('haswell', 400)],
      '| We measured 400 ns to 1.2 µs. | the median of the CPUs below'
    ],
    [[slow], '500 ns | about 300 function calls |  | on the one CPU measured so far'],
    [[slow, old], '| on the one current CPU below']
  ])('gives one round number by its rule: %#', (cpus, words) => {
    expect(answer(cpus)).toContain(words);
  });

  test('gives the reader their own number, unrounded', () => {
    expect(answer([fast, slow], middle)).toMatch(
      /^230 ns .* 120 function calls .* on this machine$/
    );
  });
});
