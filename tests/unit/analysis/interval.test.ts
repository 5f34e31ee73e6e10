import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DRIFT, headlineBar, margin, toggleMargin } from '../../../src/lib/domain/cost/interval.ts';
import { makeResult } from '../../fixtures/generate.ts';

const stored = readdirSync('results/measured')
  .map((name) => JSON.parse(readFileSync(`results/measured/${name}`, 'utf8')))
  .filter(({ quality, run }) => !quality.disturbed && !run.under);

/** Ours, each measured three times running. A submitted machine must not fail the build. */
const MACHINES = {
  Skylake: '1c0e939b17aa8865',
  'Ice Lake': '8401ef3913dd42d7',
  'Zen 3': '40e1e3f2e0f52869',
  'second Zen 3': 'b2786d5d0fca772f',
  'Zen 3, by method 1': 'f690ceba1a4660f3',
  'Zen 4': 'a35f11059fe7f597'
};

/** The share of figures that lie within the bar of another run of their machine. */
function coverage(runs, covers) {
  const all = runs.flatMap((run) =>
    runs.filter((next) => next !== run).flatMap((next) => covers(run, next))
  );
  return all.filter(Boolean).length / all.length;
}

const timings = (unit, wanted) => (run, next) =>
  Object.entries(run.probes)
    .filter(([id]) => wanted(id) && next.probes[id])
    .map(([id, own]) => Math.abs(next.probes[id][unit] - own[unit]) <= margin(id, own, unit));

const toggles = (run, next) =>
  Object.entries(run.toggles)
    .filter(([id]) => next.toggles[id])
    .map(
      ([id, { added_ns, error_ns }]) =>
        Math.abs(next.toggles[id].added_ns - added_ns) <= toggleMargin(added_ns, error_ns)
    );

describe.each(Object.entries(MACHINES))(
  'on the %s, the bar covers another run 19 times in 20',
  (_, id) => {
    const runs = stored.filter(({ machine }) => machine.id === id);
    test.each(['ns', 'cycles'])('in %s', (unit) => {
      const headline = timings(unit, (id) => id === 'getppid_libc');
      expect(coverage(runs, headline)).toBeGreaterThanOrEqual(0.95);
      expect(coverage(runs, timings(unit, Boolean))).toBeGreaterThanOrEqual(0.95);
    });
    // Method 1 timed its toggles on a shared core too.
    test.runIf(runs[0].method > 1)('for toggles', () =>
      expect(coverage(runs, toggles)).toBeGreaterThanOrEqual(0.95)
    );
  }
);

test('a bar grows with what the run saw itself, and a disturbed run has none', () => {
  const timing = { ns: 500, cycles: 1500, error_ns: 0, error_cycles: 0 };
  expect(margin('getppid_libc', timing, 'cycles')).toBeCloseTo(20.8, 1);
  expect(margin('getppid_libc', { ...timing, error_cycles: 30 }, 'cycles')).toBeCloseTo(47.2, 1);
  expect(margin('getppid_libc', timing, 'ns')).toBeCloseTo(35.3, 1);
  expect(headlineBar(makeResult({ seed: 1, disturbed: false }), 'ns')).toMatch(/±/);
  expect(headlineBar(makeResult({ seed: 1, disturbed: true }), 'ns')).toBe('');
});

test('the terminal has the same floors', () => {
  const header = readFileSync('native-bench/src/run/interval.h', 'utf8');
  for (const name of ['headline', 'large', 'clock'])
    expect(Number(header.match(`${name.toUpperCase()}_DRIFT = ([\\d.]+)`)[1])).toBe(DRIFT[name]);
});
