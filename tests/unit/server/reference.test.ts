import { expect, test } from 'vitest';
import { citedTrials, scoreOf } from '../../../src/lib/domain/crowd/validation.ts';
import { TRACED_OPERATIONS } from '../../../src/lib/domain/cost/traced-operations.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { referenceFrom } from '../../../src/lib/server/reference.ts';
import { knownRun } from '../../fixtures/known-machines.ts';

const shipped = referenceFrom([], []);

test('every operation that names traces has its counts, whatever the gallery holds', () => {
  expect(Object.keys(shipped.counts)).toEqual(Object.keys(TRACED_OPERATIONS));
  expect(shipped.counts.stat.returns).toBeGreaterThan(shipped.counts.getppid_libc.returns);
});

test('a new run with mitigations off becomes evidence by itself', () => {
  const off = knownRun('Zen 3', ({ machine: { kernel } }) => {
    Object.assign(kernel, { release: '9.0.0', switches: ['mitigations=off'] });
    kernel.vulnerabilities = { spectre_v2: 'Vulnerable' };
  });
  const { kernelCode, bare } = referenceFrom([off], []);
  expect(kernelCode).toHaveLength(shipped.kernelCode.length + 1);
  expect(kernelCode).toContainEqual(expect.objectContaining({ kernel: '9.0', cycles: 1491 - 138 }));
  expect(bare).toContainEqual(expect.objectContaining({ cpu: 'Zen 3', isOff: true }));
});

test('8 in 10 cited figures with mitigations off fall inside the predicted range', () => {
  const { count, inside } = scoreOf(citedTrials(loadPublished('results'), shipped));
  expect(count).toBeGreaterThan(20);
  expect(inside / count).toBeGreaterThanOrEqual(0.8);
});
