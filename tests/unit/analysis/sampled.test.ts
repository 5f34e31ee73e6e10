import { expect, test } from 'vitest';
import { sampledShares } from '../../../src/lib/domain/cost/sampled.ts';
import { resultId } from '../../../src/lib/domain/result/id.ts';
import { impossibilities } from '../../../src/lib/domain/result/impossible.ts';
import { checkShape } from '../../../src/lib/domain/result/shape.ts';
import { makeResult } from '../../fixtures/generate.ts';
import { describeResult } from '../../fixtures/reference.ts';
import { madeUpSamples } from '../../fixtures/made-up-wipes.ts';

const withSamples = (sampled) => ({ ...makeResult(), sampled });
const stages = (sampled) =>
  describeResult(withSamples(sampled)).sampling.stages.map(({ share }) => +share.toFixed(3));
const byClock = (seccomp = false) => madeUpSamples('cpu-clock', false, seccomp);

test('a timer’s two pile-ups stand for the way in and the way out', () => {
  expect(stages(byClock())).toEqual([0.3, 0.18, 0.46, 0.06]);
  const late = sampledShares(withSamples(byClock())).filter((share) => share.late);
  expect(late.map((share) => share.function)).toEqual(['do_syscall_64', '[after syscall]']);
});

test('a cycle counter sees into the entry code on x86, and is as blind as a timer on arm64', () => {
  const onX86 = madeUpSamples('cycles', false, false);
  expect(stages(onX86)).toEqual([0.3, 0.18, 0.46, 0.06]);
  expect(sampledShares(withSamples(onX86)).some(({ late }) => late)).toBe(false);
  expect(stages(madeUpSamples('cycles', true, false))).toEqual([0.3, 0.18, 0.46, 0.06]);
});

test('describe lists each function once, in shares that add up to 1 despite rounding', () => {
  const { sampled } = describeResult(withSamples({ ...byClock(), other_user_share: 0.0597 }));
  expect(new Set(sampled.map((row) => row.function)).size).toBe(sampled.length);
  expect(sampled.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 12);
  expect(describeResult(makeResult({ sampled: false }))).not.toHaveProperty('sampled');
});

test('a hook is named, but not for a stray sample, nor for looking whether audit is on', () => {
  const sampled = byClock(true);
  sampled.kernel['[bpf]'] = { share: 0.0002, peak_share: 0.0001 };
  sampled.kernel.audit_context = { share: 0.004, peak_share: 0.002 };
  const { hooks } = describeResult(withSamples(sampled)).sampling;
  expect(hooks).toEqual([{ hook: 'seccomp', share: expect.closeTo(0.06, 3) }]);
});

test.each([
  'ffffffff81002000',
  '0xffffffff81002000',
  'do_syscall_64+0xc4',
  'bpf_prog_6deef7357e7b4530_payroll',
  'hook [acme_agent]',
  '<b>x</b>'
])('%s is refused as a function’s name', (name) => {
  const sampled = byClock();
  sampled.kernel[name] = { share: 0, peak_share: 0 };
  expect(checkShape(withSamples(sampled)).problems[0].message).toContain('kernel function');
});

test('shares that do not add up are refused', () => {
  expect(impossibilities(withSamples(byClock()))).toEqual([]);
  const [problem] = impossibilities(withSamples({ ...byClock(), after_syscall_share: 0.9 }));
  expect(problem.message).toContain('add up to 1.44');
});

test('the order of the functions does not change a run’s id', () => {
  const sampled = byClock();
  const kernel = Object.fromEntries(Object.entries(sampled.kernel).reverse());
  expect(resultId(withSamples({ ...sampled, kernel }))).toBe(resultId(withSamples(sampled)));
});
