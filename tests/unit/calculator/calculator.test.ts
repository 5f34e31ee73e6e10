import { expect, test } from 'vitest';
import {
  batching,
  rateAt,
  rateFinding,
  RULES_OF_THUMB
} from '../../../src/lib/domain/cost/rate.ts';
import { triageCases } from '../../../src/lib/domain/program/triage.ts';
import { typedCpuTime, typedNumber, typedSeconds } from '../../../src/lib/domain/program/typed.ts';

const plain = (text) => text.replaceAll('\u00a0', ' ');

test.each([
  [1.4e6, 1100, '1.4 million calls a second cost at least 1.5 cores: serious'],
  [200_000, 400, '200,000 calls a second cost at least 8% of a core: worth a look'],
  [200_000, 40, '200,000 calls a second cost at least 0.8% of a core: a low floor']
])('%d calls a second at %d ns', (rate, ns, finding) => {
  expect(plain(rateFinding(rate, ns))).toBe(finding);
});

test('the rules of thumb are the folklore at a microsecond a call, and scale from there', () => {
  for (const { share, folklore } of RULES_OF_THUMB) expect(rateAt(share, 1000)).toBe(folklore);
  expect(triageCases(100)[0].sign).toContain('500,000');
});

test('batching gives back all but one crossing a batch, and makes the first call wait', () => {
  expect(batching(1e6, 4, 400)).toEqual({ savedShare: 0.3, waitNs: 3000 });
  expect(batching(1e6, 1, 400)).toEqual({ savedShare: 0, waitNs: 0 });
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
