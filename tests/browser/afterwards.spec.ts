import { expect, test } from '@playwright/test';
import { makeResult } from '../fixtures/generate.ts';
import { choose, figure, openExplainer, watchErrors } from './support/pages.ts';

async function openWith(page, options) {
  await openExplainer(page);
  await choose(page.getByLabel('Your file'), { 'mine.json': makeResult(options) });
}

test('the chapter on after-effects draws the case that is true of the machine', async ({
  page
}) => {
  const errors = watchErrors(page);
  const wipes = { l1_data: 'wiped', l1_tlb: 'crowded out' };
  await openWith(page, { seed: 503, environment: 'container', wipes, sampled: true });

  const eviction = figure(page, 'eviction');
  await expect(eviction).toContainText('wipes the L1 data cache, however little');
  await eviction.getByRole('slider').press('Home');
  await expect(
    eviction.getByRole('img', { name: /^(2[89]|3\d) of 32 lines are lost/ })
  ).toBeVisible();
  await eviction.getByLabel('first-level TLB').check();
  await expect(eviction).toContainText('only crowds the first-level TLB');

  const verdicts = figure(page, 'after-effects');
  await verdicts.getByRole('radio', { name: /return predictor kept/ }).check();
  await expect(verdicts).toContainText('return predictor: cycles a return');

  const profiler = figure(page, 'profiler');
  await expect(profiler).toContainText('Also running inside it: seccomp');
  await expect(profiler.locator('dd').first()).toHaveText('0%');
  await profiler.getByLabel('As spent').check();
  await expect(profiler.locator('dd').first()).toHaveText('30%');
  expect(errors).toEqual([]);
});

test('a run from before the wipe probes shows what it has, and claims no more', async ({
  page
}) => {
  await openWith(page, { seed: 504, wipes: false, sampled: false });
  await expect(figure(page, 'after-effects')).toContainText('After a null call');
  await expect(figure(page, 'eviction')).toContainText('this is the default machine');
  await expect(page.locator('#profiler')).toContainText('was not sampled');
});
