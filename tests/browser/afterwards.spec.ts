import { expect, test } from '@playwright/test';
import { makeResult } from '../fixtures/generate.ts';
import { choose, figure, open, PAGES, watchErrors } from './support/pages.ts';

test('the reader’s run follows them to the pages on after-effects and sampling', async ({
  page
}) => {
  const errors = watchErrors(page);
  const wipes = { l1_data: 'wiped', l1_tlb: 'crowded out' };
  await open(page, PAGES['after-effects']);
  await choose(page.getByLabel('Your run'), {
    'mine.json': makeResult({ seed: 503, environment: 'container', wipes, sampled: true })
  });

  const effects = figure(page, 'after-effects');
  await expect(effects).toContainText('On this machine, a null call flushes the L1 data cache');
  await effects.getByRole('radio', { name: /return predictor kept/ }).check();
  await expect(effects).toContainText('return predictor: cycles a return');

  await page.getByRole('link', { name: 'profiler', exact: true }).click();
  const profiler = figure(page, 'profiler');
  await expect(profiler).toContainText('on this machine');
  await expect(profiler.locator('dd').first()).toHaveText('0%');
  await profiler.getByLabel('As spent').check();
  await expect(profiler.locator('dd').first()).toHaveText('30%');
  await profiler.getByText('Sources and numbers').first().click();
  await expect(profiler).toContainText('Also running inside the call: seccomp');
  expect(errors).toEqual([]);
});
