import { expect, test } from 'vitest';
import { summarise } from '../../../src/lib/domain/crowd/summary.ts';
import { unusualThings } from '../../../src/lib/domain/result/unusual.ts';
import { resultText } from '../../../src/lib/domain/result/write.ts';
import { makeResult } from '../../fixtures/generate.ts';
import { describeResult } from '../../fixtures/reference.ts';
import { accepted, refusal } from '../result/support.ts';

const on = (arch) =>
  makeResult({ edit: ({ machine }) => Object.assign(machine, { arch, abi: null }) });
const withoutCycles = (result) =>
  JSON.stringify(result, (key, value) => (/cycles$|clock_ghz/.test(key) ? undefined : value));

test.each([
  ['an old POWER file', JSON.stringify(on('ppc64le'))],
  ['a new one', withoutCycles(on('ppc64le'))]
])('%s gives nanoseconds that add up, and no cycles', (_, text) => {
  const { run } = accepted(text);
  const { syscall, breakdown } = describeResult(run.result);
  expect([syscall, summarise(run), ...breakdown].map(({ cycles }) => cycles)).toEqual(
    Array(6).fill(null)
  );
  expect(breakdown.reduce((sum, { ns }) => sum + ns, 0)).toBeCloseTo(syscall.ns);
  expect(unusualThings(run.result).join()).not.toMatch(/cycles|GHz/);
  expect(accepted(resultText(run.result)).run.id).toBe(run.id);
});

test('a machine that counts cycles cannot leave them out', () => {
  expect(refusal(withoutCycles(on('x86_64')))).toContain('clock_ghz');
});
