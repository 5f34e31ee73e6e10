import { expect, test } from 'vitest';
import { copyCurve, withThroughput } from '../../../src/lib/domain/cost/copy.ts';
import {
  curveWithoutMitigations,
  offSpeedText,
  raceAt
} from '../../../src/lib/figures/copy/copy-findings.ts';
import { makePair, toRun } from '../../fixtures/generate.ts';
import { machineOf } from '../../fixtures/reference.ts';
import { plain } from '../analysis/support.ts';

test('two copies race in true proportion, until the faster is done', () => {
  const points = [
    { bytes: 1000, ns: 1000 },
    { bytes: 10_000, ns: 2500 }
  ].map(withThroughput);
  expect(raceAt(points, 100, 0.5).lanes.map(({ share }) => share)).toEqual([0.125, 0.5]);
  const { lanes, says } = raceAt(points, 100, 1);
  expect(plain(lanes[0].text)).toMatch(
    /^[\d.]+% copied; needs 1 s and 2 million calls, at least 20% overhead$/
  );
  expect(says).toBe('Copying a gigabyte: the slower takes 4× as long.');
  expect(raceAt([points[0], points[0]], 100, 1).says).toContain('finish together');
});

test('the curve with mitigations off is the other half’s, or else an estimate in a range', () => {
  const [on, off] = Object.values(makePair({ cpu: 'skylake' })).map(toRun);
  const measured = curveWithoutMitigations(machineOf(on), 'copy_file', off);
  expect(measured.curve).toMatchObject(copyCurve(off.result));
  expect(offSpeedText(measured.curve[0], measured.isMeasured)).toMatch(/^\S+\s\S+, measured$/);

  const { curve, isMeasured } = curveWithoutMitigations(machineOf(on), 'copy_file');
  expect(offSpeedText(curve[0], isMeasured)).toMatch(/^an estimated .+ \(.+ to .+\)$/);
  for (const { bytesPerSecond, speeds } of curve) {
    expect(bytesPerSecond).toBeGreaterThanOrEqual(speeds[0]);
    expect(bytesPerSecond).toBeLessThanOrEqual(speeds[1]);
  }
  expect(curveWithoutMitigations(machineOf(off), 'copy_file', off).curve).toEqual([]);
});
