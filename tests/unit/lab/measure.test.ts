import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fitCopy } from '../../../src/lib/domain/cost/copy.ts';
import { loadCore } from '../../../src/lib/pages/browser/core.ts';
import {
  boundaryFinding,
  browserCurve,
  copyFinding
} from '../../../src/lib/pages/browser/findings.ts';
import { measure } from '../../../src/lib/pages/browser/measure.ts';

const CALL_NS = 20_000;
const NS_A_BYTE = 0.5;

/** The real module on a simulated browser, whose time passes only by what is asked of it. */
async function simulate({ stepNs = 1e5, callNs = CALL_NS, quota = Infinity, turns = Infinity }) {
  let ns = 0;
  const move = ({ length }) => {
    ns += callNs + length * NS_A_BYTE;
    return length;
  };
  const storage = {
    read: move,
    write: move,
    rewind() {},
    async release() {},
    async prepare(length) {
      if (length > quota) throw new DOMException('', 'QuotaExceededError');
    }
  };
  const clock = () => Math.floor((ns += 2000) / stepNs) * stepNs;
  const core = await loadCore(readFileSync('src/lib/pages/browser/core.wasm'), clock, storage);
  const latest = new Map();
  const problems = [];
  await measure('copy', {
    core,
    storage,
    elapsedMs: () => ns / 1e6,
    mayContinue: async () => turns-- > 0,
    report({ measurement, problem }) {
      if (measurement) latest.set(measurement.id, measurement);
      if (problem) problems.push(problem);
    }
  });
  return { curve: browserCurve([...latest.values()]), problems, seconds: ns / 1e9 };
}

test.each([
  ['Chromium', 1e5],
  ['Firefox', 1e6],
  ['a browser that resists fingerprinting', 16.667e6],
  ['the coarsest', 100e6]
])('the fit recovers the true costs with the clock of %s', async (_, stepNs) => {
  const { curve, seconds } = await simulate({ stepNs });
  const { fixedNs, bytesPerSecond } = fitCopy(curve);
  expect(curve).toHaveLength(13);
  expect(fixedNs / (2 * CALL_NS)).toBeCloseTo(1, 1);
  expect((bytesPerSecond / 1e9) * 2 * NS_A_BYTE).toBeCloseTo(1, 1);
  expect(seconds).toBeLessThan(10);
});

test('very slow storage still ends in time, with a whole curve', async () => {
  const { curve, seconds } = await simulate({ callNs: 50e6 });
  expect(curve).toHaveLength(13);
  expect(seconds).toBeLessThan(10);
});

test('when storage fills up it says so once, and keeps the sizes that fit', async () => {
  const { curve, problems } = await simulate({ quota: 2 ** 20 });
  expect(curve.map(({ bytes }) => bytes)).toEqual([1, 4, 16, 64, 256]);
  expect(problems).toEqual(['This site’s storage is full.']);
});

test('it stops when told to', async () => {
  expect((await simulate({ turns: 2 })).curve).toHaveLength(2);
});

test('titles state only what was measured', () => {
  const calls = [
    { id: 'inside', median: 2 },
    { id: 'javascript', median: 8 },
    { id: 'outside', median: 5000 }
  ];
  expect(boundaryFinding(calls, 'it')).toContain('leaving the process costs 2,500×');
  expect(boundaryFinding(calls.slice(0, 2), 'it')).toContain('JavaScript costs 4×');
  expect(boundaryFinding([], 'it') + copyFinding([], 'it')).not.toMatch(/\d/);
});
