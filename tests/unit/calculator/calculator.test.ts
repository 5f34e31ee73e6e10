import { expect, test } from 'vitest';
import { EXAMPLE } from '../../../src/lib/calculator/example.ts';
import { priceCounts } from '../../../src/lib/calculator/price.ts';
import { batching, rateAt, rateFinding, RULES_OF_THUMB } from '../../../src/lib/calculator/rate.ts';
import { triageCases } from '../../../src/lib/calculator/triage.ts';
import { typedNumber, typedSeconds } from '../../../src/lib/calculator/typed.ts';
import { read } from '../counts/reading.ts';

const plain = (text) => text.replaceAll('\u00a0', ' ');

test.each([
  [1.4e6, 1100, '1.4 million calls a second spend 1.5 cores crossing: serious'],
  [200_000, 400, '200,000 calls a second spend 8% of a core crossing: worth a look'],
  [200_000, 40, '200,000 calls a second spend 0.8% of a core crossing: look elsewhere']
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
  ['0', null],
  ['10 days', null]
])('a duration typed as %j is %s seconds', (text, value) => expect(typedSeconds(text)).toBe(value));

test('counts are priced as a floor, and as a share only when the duration is known', () => {
  const counts = read('@[clock_gettime]: 900000\n@[read]: 100000');
  const floor = '1 million calls spend at least 200 ms crossing';
  expect(plain(priceCounts(counts, null, 200).finding)).toBe(floor);
  expect(plain(priceCounts(counts, 2, 200).finding)).toBe(`${floor}: 10% of a core`);
  expect(priceCounts(counts, 2, 200).advice).toContain('vDSO');
});

test('the bars add up to every call, listed or not', () => {
  const counts = read(Array.from({ length: 12 }, (_, n) => `@syscall[${n}]: 10`).join('\n'));
  const { rows } = priceCounts({ ...counts, unlisted: 5 }, null, 200);
  expect(rows[0].name).toBe('call number 0');
  expect(rows.at(-1)).toEqual({ name: 'all others', count: 55 });
});

test('the example is a whole table', () => {
  expect(read(EXAMPLE)).toMatchObject({ tool: 'strace', unlisted: 0, notes: [] });
});
