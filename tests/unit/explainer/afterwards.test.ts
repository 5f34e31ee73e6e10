import { expect, test } from 'vitest';
import { sampledShares, stageShare } from '../../../src/lib/domain/cost/sampled.ts';
import { wipes } from '../../../src/lib/domain/cost/wipes.ts';
import { asReported, layOut, profileTitle } from '../../../src/lib/pages/sampling/profile.ts';
import { wipesTitle } from '../../../src/lib/pages/after-effects/findings.ts';
import { STRUCTURE_IDS } from '../../../src/lib/domain/result/wipe-structures.ts';
import { makeResult } from '../../fixtures/generate.ts';
import { madeUpSamples } from '../../fixtures/made-up-wipes.ts';

const judged = (verdicts) => wipes(makeResult({ wipes: verdicts }));

test.each([
  ['wiped', 'flushes the L1 data cache'],
  ['crowded out', 'none of these, but evicts part of the L1 data cache'],
  ['kept', 'flushes none of these'],
  ['unclear', 'nothing that this run could see']
])('the title tells the chosen machine’s case: %s', (l1_data, title) => {
  expect(wipesTitle(judged({ l1_data }), 'the Zen 3')).toContain(title);
});

test('a run with no verdict at all claims nothing', () => {
  const unclear = Object.fromEntries(STRUCTURE_IDS.map((id) => [id, 'unclear']));
  expect(wipesTitle(judged(unclear))).toBe('This run cannot tell what a call flushes');
});

const sharesOf = (event) => sampledShares({ sampled: madeUpSamples(event, false, false) });

test('a timer’s report bills both ways to their neighbours', () => {
  const shares = sharesOf('cpu-clock');
  expect(profileTitle(shares)).toBe('A profiler bills 46% of this loop to one instruction in libc');
  expect(stageShare(asReported(shares), 'handler')).toBeCloseTo(0.48);
  expect(stageShare(asReported(shares), 'user')).toBeCloseTo(0.52);
});

test('a hundred dots each have a place of their own, in either view', () => {
  const { dots, piles } = layOut(sharesOf('cpu-clock'));
  expect(piles.map(({ late }) => late.stage)).toEqual(['way-in', 'way-out']);
  for (const view of ['due', 'reported']) {
    expect(new Set(dots.map((dot) => `${dot[view].column},${dot[view].row}`)).size).toBe(100);
  }
});

test('a counter that sees kernel entry and exit piles nothing up', () => {
  expect(layOut(sharesOf('cycles')).piles).toEqual([]);
  expect(profileTitle(sharesOf('cycles'))).toContain('finds 76% of this loop there');
});
