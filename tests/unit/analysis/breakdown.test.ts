import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namedShares, partSteps } from '../../../src/lib/domain/cost/breakdown-steps.ts';
import { breakdown, mitigatedShare } from '../../../src/lib/domain/cost/breakdown.ts';
import {
  breakdownTitle,
  partCosts
} from '../../../src/lib/figures/breakdown/breakdown-findings.ts';
import { plain, withCycles } from './support.ts';

const TYPICAL = { getppid_libc: 1000, getppid_inline: 900, invalid_number: 700, way_in: 200 };
const parts = (cycles) =>
  Object.fromEntries(breakdown(withCycles(cycles)).map(({ name, cycles }) => [name, cycles]));

test('the parts are differences between probes', () => {
  expect(parts(TYPICAL)).toEqual({
    'kernel entry': 200,
    'dispatch and handler': 200,
    'kernel exit': 500,
    'return to the caller': 100
  });
  expect(plain(breakdownTitle(withCycles(TYPICAL), 'ns'))).toBe(
    'One call takes 500 ns, and 70% of that is getting in and out'
  );
});

test('under seccomp the cheapest call stands for the crossing', () => {
  expect(parts({ ...TYPICAL, invalid_number: 1300, close_bad_fd: 850 })).toMatchObject({
    'dispatch and handler': 50,
    'kernel exit': 650
  });
});

test('a part that is missing or negative merges with its neighbour', () => {
  const { way_in, ...unsplit } = TYPICAL;
  expect(parts(unsplit)['kernel entry and kernel exit']).toBe(500 + way_in);
  expect(parts({ ...TYPICAL, getppid_libc: 880 })['kernel exit and return to the caller']).toBe(480);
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

test('the crossing stays whole where the timestamp’s own handler could be all of the kernel exit', () => {
  expect(parts({ ...TYPICAL, way_in: 500 })).toMatchObject({ 'kernel entry': 500, 'kernel exit': 200 });
  expect(parts({ ...TYPICAL, way_in: 510 })).toMatchObject({ 'kernel entry and kernel exit': 700 });
});

const NOTHING = { published: [], times: {} };

test('a replay counts as often as the reference kernel runs it, and never beyond its part', () => {
  const result = withCycles(
    { ...TYPICAL, replay_safe_ret: 20, replay_plain_ret: 5 },
    { cpu: 'zen4', environment: 'vm', sampled: false }
  );
  const safeRet = (count) =>
    partSteps(breakdown(result)[1], result, { published: [], times: { 'safe-ret': count } });
  expect(safeRet(12).restCycles).toBe(20);
  expect(safeRet(12).steps[1].remark).toContain('12 times in the whole call: an estimate');
  expect(safeRet(14)).toMatchObject({ restCycles: 200, steps: [{}, { counted: false }] });
});

test.each([
  [920, 20],
  [890, 0],
  [980, 100],
  [1100, 100]
])('a wrapper that jumps back in %i cycles leaves %i of libc’s unnamed', (jumping, rest) => {
  const result = withCycles({ ...TYPICAL, getppid_jump_back: jumping });
  expect(partSteps(breakdown(result)[3], result, NOTHING).restCycles).toBe(rest);
});

test('a replay that does not stand for the kernel’s instruction says so, and names nothing', () => {
  const result = withCycles({ ...TYPICAL, replay_verw: 60 }, { cpu: 'zen3', environment: 'vm' });
  result.machine.kernel.vulnerabilities.tsa = 'Mitigation: Clear CPU buffers';
  const { steps, restCycles } = partSteps(breakdown(result)[2], result, NOTHING);
  expect(steps.find(({ kind }) => kind === 'mitigation').remark).toContain('does not stand for');
  expect(restCycles).toBe(500);
});

test('samples open the handler, but those taken late name nothing, and no cycle is named twice', () => {
  const result = withCycles(
    { ...TYPICAL, replay_safe_ret: 25, replay_plain_ret: 5 },
    { cpu: 'zen4', environment: 'vm' }
  );
  const kernel = {
    do_syscall_64: { share: 0.2, peak_share: 0.2 },
    __task_pid_nr_ns: { share: 0.15, peak_share: 0.05 }
  };
  result.sampled = {
    event: 'cpu-clock',
    samples: 4000,
    after_syscall_share: 0.6,
    other_user_share: 0.05,
    kernel
  };
  expect(namedShares(breakdown(result), result, NOTHING)).toEqual([
    { basis: 'sampled', share: expect.closeTo(0.15) }
  ]);
});

test('a replay counts only on a machine whose kernel runs it, and the rest stays unnamed', () => {
  const replays = { ...TYPICAL, replay_safe_ret: 25, replay_plain_ret: 5, replay_verw: 60 };
  const named = (cpu) => {
    const result = withCycles(replays, { cpu, environment: 'vm', sampled: false });
    return breakdown(result).map(
      (part) => part.cycles - partSteps(part, result, NOTHING).restCycles
    );
  };
  expect(named('zen4').reduce((a, b) => a + b)).toBe(20);
  expect(named('haswell')).toEqual([0, 0, 60, 0]);
  expect(named('sapphire')).toEqual([0, 0, 0, 0]);
});

test.each([
  [
    'getppid_inline',
    10,
    { 'kernel entry': 200, 'dispatch and handler': 200, 'kernel exit': 500, 'return to the caller': 100 }
  ],
  ['getppid_inline', 30, { 'kernel entry': 200, 'handler and return to the caller': 300, 'kernel exit': 500 }],
  ['way_in', 30, { 'kernel entry and kernel exit': 700, 'dispatch and handler': 200, 'return to the caller': 100 }]
])('parts merge if layouts move their boundary: %s by %d cycles', (id, error_cycles, expected) => {
  const result = withCycles(TYPICAL);
  Object.assign(result.probes[id], { error_cycles, layouts: 50 });
  expect(Object.fromEntries(breakdown(result).map(({ name, cycles }) => [name, cycles]))).toEqual(
    expected
  );
});
