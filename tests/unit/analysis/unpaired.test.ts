import { expect, test } from 'vitest';
import { summarise } from '../../../src/lib/domain/crowd/summary.ts';
import { mightPair, nearestPartner } from '../../../src/lib/domain/crowd/unpaired.ts';
import { makeRun } from '../../fixtures/generate.ts';

const MACHINE = { seed: 31, cpu: 'skylake', kernel: '6.1.0', mitigations: 'default' };
const runOn = (day, options = {}) =>
  summarise(makeRun({ ...MACHINE, date: `2026-03-${day}T10:00:00Z`, ...options }));
const partnerOf = (run, others) =>
  nearestPartner(
    run,
    others.filter((other) => mightPair(run, other))
  );

const on = runOn(10);
const off = runOn(11, { mitigations: 'off' });

test('a run finds its other half from either side, past a later try that was disturbed', () => {
  const others = [on, off, runOn(12, { mitigations: 'off', disturbed: true })];
  expect(partnerOf(on, others)).toEqual({ partner: off, reasons: [] });
  expect(partnerOf(off, others)).toEqual({ partner: on, reasons: [] });
});

test('a second failed try is advised against the other side, not against the first try', () => {
  const [first, second] = [11, 12].map((day) =>
    runOn(day, { mitigations: 'off', kernel: '6.6.0' })
  );
  expect(partnerOf(second, [on, first, second])).toEqual({
    partner: on,
    reasons: [expect.stringContaining('The kernels differ')]
  });
});

test('two different CPUs are told so, and nothing else', () => {
  const other = runOn(11, { seed: 32, cpu: 'zen3', kernel: '6.6.0', mitigations: 'off' });
  expect(nearestPartner(on, [other]).reasons).toEqual([
    expect.stringContaining('The CPUs differ (Skylake and Zen 3)')
  ]);
});

test('a boot that forgot the switch is told so', () => {
  expect(partnerOf(runOn(12), [on]).reasons).toEqual([expect.stringContaining('mitigations=off')]);
});

test('the same CPU under another id is taken as meant, and a stranger is not', () => {
  const machineId = '0123456789abcdef';
  expect(partnerOf(on, [runOn(11, { mitigations: 'off', machineId })]).reasons).toEqual([
    expect.stringContaining('The machine ids differ')
  ]);
  expect(partnerOf(on, [on, runOn(11, { machineId })])).toBeUndefined();
  expect(
    partnerOf(on, [runOn(11, { mitigations: 'off', machineId, cpu: 'neoverseN1' })])
  ).toBeUndefined();
});
