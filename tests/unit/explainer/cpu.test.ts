import { describe, expect, test } from 'vitest';
import { CPU_STEPS } from '../../../src/lib/figures/cpu-steps.ts';
import { costsOf, costTable } from '../../../src/lib/pages/explainer/cpu/costs.ts';
import { kernel, PIN, yours } from '../../../src/lib/pages/explainer/cpu/instructions.ts';
import { simulate, STAGES } from '../../../src/lib/pages/explainer/cpu/simulate.ts';
import { STEPS } from '../../../src/lib/pages/explainer/cpu/steps.ts';
import { makeRun } from '../../fixtures/generate.ts';
import { knownRun } from '../../fixtures/known-machines.ts';
import { causesOf } from '../../fixtures/reference.ts';

const run = (step, moves) => STEPS[step].run([...moves].map((move) => move === '1'));
const lostTo = (frames, tone) =>
  frames.filter(({ mark }) => mark.isLost && mark.tone === tone).length;
/** A full stop for each lost tick, after the five that fill the pipeline. */
const marks = (frames) =>
  frames
    .slice(STAGES.length)
    .map(({ mark }) => (mark.isLost ? '.' : mark.tone[0]))
    .join('');

describe('the toy pipeline', () => {
  test.each([
    ['an ordinary instruction loses no tick', {}, 'kc'],
    ['one that drains it loses a tick for each stage behind it', { drains: true }, 'k....c'],
    ['one that holds it loses the ticks that it holds', { holds: [{}, {}] }, 'k..c'],
    ['a right guess loses no tick', { guess: 'right' }, 'kc'],
    ['a wrong guess loses all that followed it', { guess: { path: [], discard: {} } }, 'k.....c']
  ])('%s', (_, more, expected) => {
    expect(marks(simulate([kernel('first', more), yours('second')]))).toBe(expected);
  });

  test('a wrong guess keeps what it executed, and executes no more once it is discarded', () => {
    const path = [1, 2, 3].map((scrubbed) =>
      kernel('guessed', { execute: { scrubbed }, retire: { mode: 'kernel' } })
    );
    const frames = simulate([kernel('branch', { guess: { path, discard: {} } }), yours('next')]);
    expect(frames.at(-1)).toMatchObject({ scrubbed: 2, mode: 'user' });
  });
});

test('a function call loses no tick, and a system call drains the pipeline twice', () => {
  expect(marks(run('switch', '0'))).toBe('cccc');
  expect(marks(run('switch', '1'))).toBe('c....kkkkkkkc....c');
});

test.each([
  ['1', 0],
  ['01', 1],
  ['001', 1],
  ['011', 1],
  ['00011', 2],
  ['111001', 1],
  ['001010101', PIN.length]
])('training (0) and fooling (1) the predictor as %s steals %i digits', (moves, stolen) => {
  expect(run('guess', moves).at(-1)).toMatchObject({ stolen, mode: 'user' });
});

describe.each(CPU_STEPS.slice(2))('the step about %s', (step) => {
  const [off, on] = [run(step, '0'), run(step, '1')];

  test('leaks with the mitigation off, and never marks the cache with it on', () => {
    expect(off.at(-1)).toMatchObject({ secretAt: 'cache', stolen: 1 });
    expect(on.at(-1).stolen).toBe(0);
    expect(on.map(({ secretAt }) => secretAt)).not.toContain('cache');
  });

  test('loses ticks to the mitigation only when it is on', () => {
    expect(lostTo(off, 'mitigation')).toBe(0);
    expect(lostTo(on, 'mitigation')).toBeGreaterThan(0);
    expect(on.length).toBeGreaterThan(off.length);
  });
});

describe('the costs beside the drawing', () => {
  const rows = ['skylake', 'zen4'].map((cpu) => makeRun({ cpu }));
  const view = { run: rows[0], rows, causes: causesOf(rows) };
  const texts = (step) => costsOf(step, view).rows.map(({ text }) => text);

  test('are given only for a machine that runs the mitigation', () => {
    expect(texts('pti')).toEqual([expect.stringMatching(/\d\sns$/), 'none']);
    expect(texts('safe-ret')).toEqual(['none', expect.stringMatching(/\d\sns$/)]);
    expect(costsOf('safe-ret', view).note).toMatch(
      /^A traced stat makes \d+ returns, .* on the Zen 4\./
    );
  });

  test('say “unprotected” of a machine that needs the mitigation and goes without', () => {
    const rows = [knownRun('Zen 4'), knownRun('Zen 5')];
    const costs = costsOf('verw', { run: rows[0], rows, causes: causesOf(rows) });
    expect(costs.rows.map(({ text }) => text)).toEqual(['unprotected', 'none']);
  });

  test('have their ranges in the table', () => {
    const { columns, rows } = costTable(view);
    const [, value, low, high] = rows[0][columns.indexOf('PTI')]
      .match(/(\d+)\sns \((\d+)–(\d+)/)
      .map(Number);
    expect(low).toBeLessThan(value);
    expect(high).toBeGreaterThan(value);
  });

  test('are unknown in a sandbox, which does not say what runs', () => {
    const sandbox = makeRun({ environment: 'sandbox' });
    const [[, ...costs]] = costTable({ rows: [sandbox], causes: causesOf([sandbox]) }).rows;
    expect(new Set(costs)).toEqual(new Set(['unknown']));
  });
});
