import { expect, test } from 'vitest';
import { summarise } from '../../../src/lib/domain/crowd/summary.ts';
import { judgeWipe, wipes } from '../../../src/lib/domain/cost/wipes.ts';
import { makeResult, makeRun } from '../../fixtures/generate.ts';
import { describeResult } from '../../fixtures/reference.ts';
import { WIPE_CURVES } from '../../fixtures/wipe-curves.ts';

test.each(WIPE_CURVES)('%s: %s', (_, effect, refill, noisy, [warm, call, cold]) => {
  const points = warm.map((_, at) => ({
    size: 16 << at,
    warm: warm[at],
    call: call[at],
    cold: cold[at]
  }));
  expect(judgeWipe(points, noisy)).toMatchObject({ effect, refillCycles: refill || null });
});

test('describe gives each structure a verdict, and none where it is unclear', () => {
  const result = makeResult({
    wipes: { l1_data: 'wiped', l1_tlb: 'crowded out', returns: 'unclear' }
  });
  expect(describeResult(result).wipes.map(({ name, wiped }) => [name, wiped])).toEqual([
    ['l1_data', true],
    ['l1_tlb', false],
    ['l2_tlb', false],
    ['l1_code', false],
    ['returns', null],
    ['branches', false]
  ]);
  expect(wipes(result)[0].refillCycles).toBeCloseTo(10, 0);
});

test('a run without the probes, or with a third of one missing, claims nothing', () => {
  expect(describeResult(makeResult({ mode: 'quick' }))).not.toHaveProperty('wipes');
  const edit = (result) => delete result.sweeps.wipe_l1_data_cold;
  expect(wipes(makeResult({ edit })).map(({ name }) => name)).not.toContain('l1_data');
});

test('the gallery groups by what is wiped, and says "nothing" only when all is known', () => {
  const grouped = (options) => summarise(makeRun(options)).wipes;
  expect(grouped({ wipes: { l1_data: 'wiped', l1_tlb: 'wiped' } })).toBe(
    'L1 data cache and first-level TLB'
  );
  expect(grouped({ wipes: { l1_data: 'crowded out' } })).toBe('nothing');
  expect(grouped({ wipes: { l1_data: 'unclear' } })).toBeNull();
  expect(grouped({ mode: 'quick' })).toBeNull();
});
