import { expect, test } from 'vitest';
import { sampledShares, stageShare } from '../../../src/lib/domain/cost/sampled.ts';
import { wipes } from '../../../src/lib/domain/cost/wipes.ts';
import {
  evictions,
  evictionTitle,
  slotsOf
} from '../../../src/lib/pages/explainer/after/eviction.ts';
import { asReported, layOut, profileTitle } from '../../../src/lib/pages/sampling/profile.ts';
import { hasProbes, SAMPLING, whyLacking } from '../../../src/lib/figures/chosen/view.ts';
import { wipesTitle } from '../../../src/lib/figures/wipes/findings.ts';
import { STRUCTURE_IDS } from '../../../src/lib/domain/result/wipe-structures.ts';
import { makeResult, makeRun } from '../../fixtures/generate.ts';
import { madeUpSamples } from '../../fixtures/made-up-wipes.ts';

const judged = (verdicts) => wipes(makeResult({ wipes: verdicts }));
const lostSlots = (verdict, at) => {
  const sets = evictions(judged({ l1_data: verdict })[0]);
  const slots = slotsOf(sets.at(at), 512).filter(Boolean);
  return slots.filter((tone) => tone === 'after').length / slots.length;
};

test('a wipe takes the smallest working set too, and crowding only the large ones', () => {
  expect([lostSlots('wiped', 0), lostSlots('wiped', -1)]).toEqual([1, 1]);
  expect(lostSlots('crowded out', 0)).toBe(0);
  expect(lostSlots('crowded out', -1)).toBeCloseTo(0.6, 1);
  expect(lostSlots('kept', -1)).toBe(0);
});

test.each([
  ['wiped', 'wipes the L1 data cache, however', 'wipes the L1 data cache'],
  ['crowded out', 'only crowds', 'none of these, but crowds the L1 data cache'],
  ['kept', 'as it found it', 'wipes none of these'],
  ['unclear', 'cannot tell', 'nothing that this run could see']
])('the titles tell the chosen machine’s case: %s', (verdict, ofOne, ofAll) => {
  const all = judged({ l1_data: verdict });
  expect(evictionTitle(all[0])).toContain(ofOne);
  expect(wipesTitle(all)).toContain(ofAll);
});

test('a run with no verdict at all claims nothing', () => {
  const unclear = Object.fromEntries(STRUCTURE_IDS.map((id) => [id, 'unclear']));
  expect(wipesTitle(judged(unclear))).toBe('This run cannot tell what a call wipes');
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

test('a counter that sees into the crossing piles nothing up', () => {
  expect(layOut(sharesOf('cycles')).piles).toEqual([]);
  expect(profileTitle(sharesOf('cycles'))).toContain('finds 76% of this loop there');
});

test('a run without samples gives way to the default one, and says how to get them', () => {
  const [run, defaultRun] = [makeRun({ sampled: false }), makeRun({ sampled: true })];
  expect([run, defaultRun].map((each) => hasProbes(each, [SAMPLING]))).toEqual([false, true]);
  expect(whyLacking(run, [SAMPLING])).toContain('--sample');
});
