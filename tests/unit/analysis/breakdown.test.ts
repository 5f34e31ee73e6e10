import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partSteps } from '../../../src/lib/analysis/breakdown-steps.ts';
import { breakdown, mitigatedShare } from '../../../src/lib/analysis/breakdown.ts';
import { breakdownTitle, partCosts } from '../../../src/lib/figures/breakdown-findings.ts';
import { plain, withCycles } from './support.ts';

const TYPICAL = { getppid_libc: 1000, getppid_inline: 900, invalid_number: 700, way_in: 200 };
const parts = (cycles) =>
  Object.fromEntries(breakdown(withCycles(cycles)).map(({ name, cycles }) => [name, cycles]));

test('the parts are differences between probes', () => {
  expect(parts(TYPICAL)).toEqual({
    'way in': 200,
    'dispatch and handler': 200,
    'way out': 500,
    'back in your code': 100
  });
  expect(plain(breakdownTitle(withCycles(TYPICAL), 'ns'))).toBe(
    'One call takes 500 ns, and 70% of that is getting in and out'
  );
});

test('under seccomp the cheapest call stands for the crossing', () => {
  expect(parts({ ...TYPICAL, invalid_number: 1300, close_bad_fd: 850 })).toMatchObject({
    'dispatch and handler': 50,
    'way out': 650
  });
});

test('a part that is missing or negative merges with its neighbour', () => {
  const { way_in, ...unsplit } = TYPICAL;
  expect(parts(unsplit)['way in and way out']).toBe(500 + way_in);
  expect(parts({ ...TYPICAL, getppid_libc: 880 })['way out and back in your code']).toBe(480);
  expect(parts({ getppid_libc: 300 })).toEqual({ 'the whole call': 300 });
});

test('whatever was measured, the parts are positive and add up to the headline', () => {
  const cycles = fc.integer({ min: 10, max: 5000 });
  const probes = fc.record(
    { getppid_libc: cycles, getppid_inline: cycles, invalid_number: cycles, way_in: cycles },
    { requiredKeys: ['getppid_libc'] }
  );
  fc.assert(
    fc.property(probes, (measured) => {
      const all = breakdown(withCycles(measured));
      const sum = (values) => values.reduce((total, value) => total + value, 0);
      expect(all.every((part) => part.cycles > 0)).toBe(true);
      expect(sum(all.map((part) => part.cycles))).toBe(measured.getppid_libc);
      const shown = partCosts(all, 'cycles').map((text) => parseFloat(text.replace(',', '')));
      expect(sum(shown)).toBeCloseTo(measured.getppid_libc);
    }),
    { seed: 1, numRuns: 300 }
  );
});

test('a pair divides each part, and never by less than none', () => {
  const on = withCycles(TYPICAL);
  const off = withCycles({
    getppid_libc: 550,
    getppid_inline: 400,
    invalid_number: 200,
    way_in: 100
  });
  expect(breakdown(on).map((part) => mitigatedShare(part, on, off))).toEqual([0.5, 0, 0.8, 0]);
});

test('a replay counts only on a machine whose kernel runs it, and the rest stays unnamed', () => {
  const replays = { ...TYPICAL, replay_safe_ret: 25, replay_plain_ret: 5, replay_verw: 60 };
  const named = (cpu) => {
    const result = withCycles(replays, { cpu, environment: 'vm' });
    return breakdown(result).map((part) => part.cycles - partSteps(part, result, []).restCycles);
  };
  expect(named('zen4').reduce((a, b) => a + b)).toBe(20);
  expect(named('haswell')).toEqual([0, 0, 60, 0]);
  expect(named('sapphire')).toEqual([0, 0, 0, 0]);
});

test.each([
  [
    'getppid_inline',
    10,
    { 'way in': 200, 'dispatch and handler': 200, 'way out': 500, 'back in your code': 100 }
  ],
  ['getppid_inline', 30, { 'way in': 200, 'handler and back in your code': 300, 'way out': 500 }],
  [
    'way_in',
    30,
    { 'way in and way out': 700, 'dispatch and handler': 200, 'back in your code': 100 }
  ]
])('parts merge if layouts move their boundary: %s by %d cycles', (id, error_cycles, expected) => {
  const result = withCycles(TYPICAL);
  Object.assign(result.probes[id], { error_cycles, layouts: 50 });
  expect(Object.fromEntries(breakdown(result).map(({ name, cycles }) => [name, cycles]))).toEqual(
    expected
  );
});
