import { render } from 'svelte/server';
import { describe, expect, test } from 'vitest';
import Opening from '../../../src/lib/pages/explainer/Opening.svelte';
import { load } from '../../../src/routes/+page.server.ts';
import { makeRun } from '../../fixtures/generate.ts';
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
  expect(text).toContain('it needs --sample), so this is the Zen 3.');
});

test('every command is one that the install line leaves in the reader’s folder', () => {
  expect(textOf(usual)).toContain('./syscost profile');
  expect(textOf(usual)).not.toMatch(/(?<!\/)syscost (profile|run|check|machine|--)/);
});
