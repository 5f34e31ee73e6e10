import { expect, test } from 'vitest';
import {
  concernAt,
  coreShare,
  coresPhrase,
  rateToCare
} from '../../../src/lib/domain/cost/rate.ts';
import { typedCpuTime, typedNumber, typedSeconds } from '../../../src/lib/domain/program/typed.ts';

const plain = (text) => text.replaceAll('\u00a0', ' ');

test.each([
  [1.4e6, 1100, '1.5 cores', 'serious'],
  [200_000, 400, '8% of a core', 'worth a look'],
  [200_000, 40, '0.8% of a core', 'small']
])('%d calls a second at %d ns take %s', (rate, ns, taken, concern) => {
  expect(plain(coresPhrase(coreShare(rate, ns)))).toBe(taken);
  expect(concernAt(rate, ns)).toBe(concern);
});

test('the rate that the reader is told to care at is worth a look, on any machine', () => {
  expect([200, 1000, 2230].map((ns) => rateToCare(ns))).toEqual([250_000, 50_000, 22_000]);
  for (const ns of [32, 77, 200, 321, 2230]) {
    expect(concernAt(rateToCare(ns), ns)).toBe('worth a look');
    expect(concernAt(rateToCare(ns) - 1, ns)).toBe('small');
  }
});

test.each([
  ['250,000', 250_000],
  ['250 000', 250_000],
  ['1.250.000', 1_250_000],
  ['250k', 250_000],
  ['1,5M', 1_500_000],
  ['2e6', 2_000_000],
  ['', null],
  ['-5', null],
  ['Infinity', null]
])('a rate typed as %j is %s', (text, value) => expect(typedNumber(text)).toBe(value));

test.each([
  ['10', 10],
  ['2,5 s', 2.5],
  ['300ms', 0.3],
  ['2 minutes', 120],
  ['1m30s', 90],
  ['1:30', 90],
  ['1,500 ms', 1.5],
  ['1 500 ms', 1.5],
  ['1,500.5 ms', 1.5005],
  ['1,5 ms', 0.0015],
  ['0,500 ms', 0.0005],
  ['0m1,500s', 1.5],
  ['0m0.000s', 0],
  ['', null],
  ['10 days', null]
])('a duration typed as %j is %s seconds', (text, value) =>
  expect(typedSeconds(text)).toEqual(value && expect.closeTo(value, 9))
);

test('CPU time is user plus system, and is unknown while either is mistyped', () => {
  expect(typedCpuTime('2 s', '0m1.000s')).toEqual({ cpuNs: 3e9, systemNs: 1e9 });
  expect(typedCpuTime('2', '')).toEqual({ cpuNs: 2e9, systemNs: 0 });
  for (const [user, system] of [
    ['', '1'],
    ['2', 'x'],
    ['0', '0']
  ])
    expect(typedCpuTime(user, system)).toBeNull();
});
