import { expect, test } from 'vitest';
import {
  copyLandmarks,
  fitCopy,
  gigabyteCopy,
  withThroughput
} from '../../../src/lib/domain/cost/copy.ts';
import { controlIsSteady, toggles } from '../../../src/lib/domain/cost/toggles.ts';
import { copyTitle } from '../../../src/lib/figures/copy/copy-findings.ts';
import { plain, withCycles } from './support.ts';

// 1 µs a round and 2 GB/s, until the buffer outgrows the cache.
const TIMINGS = Array.from({ length: 25 }, (_, power) => ({
  bytes: 2 ** power,
  ns: (1000 + 2 ** power / 2) * (power > 20 ? 3 : 1)
}));

test('the fit finds the fixed cost and the bandwidth, and ignores the sag', () => {
  const fit = fitCopy(TIMINGS);
  expect(fit.fixedNs).toBeCloseTo(1000);
  expect(fit.bytesPerSecond / 1e9).toBeCloseTo(2);
  expect(fit.halfSpeedBytes).toBeCloseTo(2000);
});

test('an error at the largest buffer does not decide the fixed cost', () => {
  const bent = TIMINGS.map(({ bytes, ns }) => ({ bytes, ns: bytes === 2 ** 20 ? ns * 0.9 : ns }));
  expect(fitCopy(bent).fixedNs / 1000).toBeCloseTo(1, 1);
});

test('the fit minimises relative error', () => {
  const bent = TIMINGS.slice(0, 15).map(({ bytes, ns }) => ({ bytes, ns: ns + 4 * bytes ** 0.5 }));
  const { fixedNs, bytesPerSecond } = fitCopy(bent);
  const error = (fixed, speed) =>
    bent.reduce((sum, { bytes, ns }) => sum + ((fixed + (bytes / speed) * 1e9) / ns - 1) ** 2, 0);
  for (const nudge of [0.9999, 1.0001]) {
    expect(error(fixedNs * nudge, bytesPerSecond)).toBeGreaterThan(error(fixedNs, bytesPerSecond));
    expect(error(fixedNs, bytesPerSecond * nudge)).toBeGreaterThan(error(fixedNs, bytesPerSecond));
  }
});

test('a negative fixed cost is no fit', () => {
  const ns = [1.1, 3.4, 7.2, 15, 31, 63, 64];
  expect(fitCopy(ns.map((ns, power) => ({ bytes: 2 ** power, ns })))).toBeNull();
});

test('too few points, or no rise in time, give no fit', () => {
  expect(fitCopy(TIMINGS.slice(0, 2))).toBeNull();
  expect(fitCopy([1, 2, 4].map((bytes) => ({ bytes, ns: 100 - bytes })))).toBeNull();
});

test('the curve is flat from nine tenths of its peak', () => {
  const curve = TIMINGS.map(withThroughput);
  expect(copyLandmarks(curve)).toMatchObject({ flat: { bytes: 32768 }, peak: { bytes: 2 ** 20 } });
  expect(plain(copyTitle(curve))).toBe(
    'Use a buffer of 32 KiB: a larger one gains little, and a huge one is slower'
  );
  expect(plain(copyTitle(curve.slice(0, 8)))).toBe(
    'The copy is still speeding up at a buffer of 128 B'
  );
});

test('the crossing’s share of a copy comes from two null calls a round', () => {
  expect(gigabyteCopy({ bytes: 1000, ns: 2000 }, 250)).toEqual({
    calls: 2e6,
    ns: 2e9,
    overheadShare: 0.25
  });
  expect(gigabyteCopy({ bytes: 1, ns: 400 }, 250).overheadShare).toBe(1);
});

test('a toggle inside its error and the control’s drift is shown as none', () => {
  const result = withCycles({ getppid_libc: 400 });
  const added = (added_ns) => ({ added_ns, error_ns: 1 });
  result.toggles = { novel: added(9), stibp: added(2.4), ssbd: added(2.6), control: added(-1.5) };
  expect(toggles(result).map(({ name, ns }) => [name, ns])).toEqual([
    ['control', -1.5],
    ['ssbd', 2.6],
    ['stibp', 0],
    ['novel', 9]
  ]);
  expect(controlIsSteady(result)).toBe(true);
  result.toggles.control = added(2.1);
  expect(controlIsSteady(result)).toBe(false);
});
