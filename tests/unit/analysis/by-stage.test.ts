import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byStage } from '../../../src/lib/domain/cost/by-stage.ts';
import { withCycles } from './support.ts';

const TYPICAL = { getppid_libc: 1000, getppid_inline: 900, invalid_number: 700, way_in: 200 };
const parts = (cycles) =>
  Object.fromEntries(byStage(withCycles(cycles)).map(({ name, cycles }) => [name, cycles]));

test('the parts are differences between probes', () => {
  expect(parts(TYPICAL)).toEqual({
    'kernel entry': 200,
    'dispatch and handler': 200,
    'kernel exit': 500,
    'return to the caller': 100
  });
});

test('under seccomp the cheapest call stands for entry and exit', () => {
  expect(parts({ ...TYPICAL, invalid_number: 1300, close_bad_fd: 850 })).toMatchObject({
    'dispatch and handler': 50,
    'kernel exit': 650
  });
});

test('a part that is missing or negative merges with its neighbour', () => {
  const { way_in, ...unsplit } = TYPICAL;
  expect(parts(unsplit)['kernel entry and kernel exit']).toBe(500 + way_in);
  expect(parts({ ...TYPICAL, getppid_libc: 880 })['kernel exit and return to the caller']).toBe(
    480
  );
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
      const all = byStage(withCycles(measured));
      const sum = (values) => values.reduce((total, value) => total + value, 0);
      expect(all.every((part) => part.cycles > 0)).toBe(true);
      expect(sum(all.map((part) => part.cycles))).toBe(measured.getppid_libc);
    }),
    { seed: 1, numRuns: 300 }
  );
});

test('entry and exit stay one part where the timestamp’s own handler could be all of the kernel exit', () => {
  expect(parts({ ...TYPICAL, way_in: 500 })).toMatchObject({
    'kernel entry': 500,
    'kernel exit': 200
  });
  expect(parts({ ...TYPICAL, way_in: 510 })).toMatchObject({ 'kernel entry and kernel exit': 700 });
});

test.each([
  [
    'getppid_inline',
    10,
    {
      'kernel entry': 200,
      'dispatch and handler': 200,
      'kernel exit': 500,
      'return to the caller': 100
    }
  ],
  [
    'getppid_inline',
    30,
    { 'kernel entry': 200, 'handler and return to the caller': 300, 'kernel exit': 500 }
  ],
  [
    'way_in',
    30,
    {
      'kernel entry and kernel exit': 700,
      'dispatch and handler': 200,
      'return to the caller': 100
    }
  ]
])('parts merge if layouts move their boundary: %s by %d cycles', (id, error_cycles, expected) => {
  const result = withCycles(TYPICAL);
  Object.assign(result.probes[id], { error_cycles, layouts: 50 });
  expect(Object.fromEntries(byStage(result).map(({ name, cycles }) => [name, cycles]))).toEqual(
    expected
  );
});
