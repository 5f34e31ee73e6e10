import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DRIFT, margin, STEADY_CPUS, toggleMargin } from '../../../src/lib/domain/cost/interval.ts';
import { unusualThings } from '../../../src/lib/domain/result/unusual.ts';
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
  'Zen 4': 'a35f11059fe7f597',
  'Zen 5': '70e7f5546181651a',
  'Emerald Rapids': 'd8b31dadc46f3463'
};

/** The share of figures that lie within the bar of another run of their machine. */
function coverage(runs, covers) {
  const all = runs.flatMap((run) =>
    runs.filter((next) => next !== run).flatMap((next) => covers(run, next))
  );
  return all.filter(Boolean).length / all.length;
}

const timings = (wanted) => (run, next) =>
  Object.entries(run.probes)
    .filter(([id]) => wanted(id) && next.probes[id])
    .map(([id, own]) => Math.abs(next.probes[id].cycles - own.cycles) <= margin(run, id));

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
    test('in cycles', () => {
      const headline = timings((id) => id === 'getppid_libc');
      expect(coverage(runs, headline)).toBeGreaterThanOrEqual(0.95);
      expect(coverage(runs, timings(Boolean))).toBeGreaterThanOrEqual(0.95);
    });
    // Method 1 timed its toggles on a shared core too.
    test.runIf(runs[0].method > 1)('for toggles', () =>
      expect(coverage(runs, toggles)).toBeGreaterThanOrEqual(0.95)
    );
  }
);

const AMD = { vendor_id: 'AuthenticAMD' };
const ZEN_4 = { ...AMD, family: 25, model: 17 };
const ZEN_5 = { ...AMD, family: 26, model: 2 };

function guestOn(cpu, cycles, more = {}) {
  const result = makeResult({ seed: 1, disturbed: false, environment: 'vm' });
  Object.assign(result.machine.cpu, cpu);
  const ns = cycles / result.quality.clock_ghz;
  const exact = { spread_ns: 0, error_ns: 0, error_cycles: 0 };
  Object.assign(result.probes.getppid_libc, { ns, cycles, ...exact, ...more });
  for (const id of ['function_call', 'replay_plain_ret'])
    Object.assign(result.probes[id], { cycles: 4, gated: true });
  return result;
}
const bar = (...guest) => margin(guestOn(...guest), 'getppid_libc');

test('a bar grows with what the run saw itself, and a disturbed run has none', () => {
  expect(bar(ZEN_4, 1500)).toBeCloseTo(20.8, 1);
  expect(bar(ZEN_4, 1500, { error_cycles: 30 })).toBeCloseTo(47.2, 1);
  expect(margin(makeResult({ seed: 1, disturbed: true }), 'getppid_libc')).toBeNull();
});

test('a bar spans the Zen 5’s two costs, and is as wide on a CPU that we have not seen', () => {
  expect(571 + bar(ZEN_5, 571)).toBeGreaterThan(590);
  expect(bar({ ...AMD, family: 27, model: 1 }, 1500, { error_cycles: 30 })).toBeCloseTo(75.4, 1);
  expect(bar({ vendor_id: null, family: null, model: null }, 571)).toBe(bar(ZEN_5, 571));
});

test.each([
  ['a Zen 5 is flagged, and has no bar', ZEN_5, true],
  ['an Emerald Rapids is not', { vendor_id: 'GenuineIntel', family: 6, model: 207 }, false]
])('a run with slow function calls on %s', (_, cpu, isShared) => {
  const result = guestOn(cpu, 650);
  result.probes.function_call.cycles = result.probes.replay_plain_ret.cycles = 5.3;
  expect(unusualThings(result).join().includes('a function call took 5.3')).toBe(isShared);
  expect(margin(result, 'getppid_libc') === null).toBe(isShared);
});

test('the terminal has the same floors, and the same steady CPUs', () => {
  const header = readFileSync('native-bench/src/run/interval.h', 'utf8');
  for (const name of ['headline', 'steady', 'large', 'clock'])
    expect(Number(header.match(`${name.toUpperCase()}_DRIFT = ([\\d.]+)`)[1])).toBe(DRIFT[name]);
  const designs = readFileSync('native-bench/src/machine/core_design.c', 'utf8');
  const models = /design_is_steady[^}]*/.exec(designs)[0].match(/0x\w+/g);
  expect(models.map(Number)).toEqual(STEADY_CPUS.map(({ model }) => model));
});
