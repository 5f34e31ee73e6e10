import { expect, test } from '@playwright/test';
import { makeResult } from '../fixtures/generate.ts';
import { choose, figure, open, openExplainer } from './support/pages.ts';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('a link unfolds a call into functions and instructions, and comes back to the same one', async ({
  page
}) => {
  await page.route('**/data/traces/6*', (route) => route.abort());
  await openExplainer(page, './#steps');
  const walk = figure(page, 'steps');
  const slider = walk.getByRole('slider');
  await expect(page.getByRole('alert')).toContainText('That trace could not be fetched');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'try again' }).click();
  await expect(slider).toBeInViewport();
  await slider.press('ArrowRight');
  await expect(slider).toHaveAttribute('aria-valuetext', 'Mode switch: The trap');

  await walk.getByRole('radio', { name: 'Instructions' }).check();
  await expect(walk.locator('.changed', { hasText: 'interrupts' })).toContainText('Off');
  const place = await slider.getAttribute('aria-valuetext');
  // A lecturer's clicker must reach the lecture.
  await slider.press('PageDown');
  const link = await walk.getByLabel('Link to this figure').evaluate((a) => a.href);
  await page.goto('about:blank');
  await page.goto(link);
  await expect(slider).toHaveAttribute('aria-valuetext', place);
});

test('an Intel run gets an Intel trace, named as such', async ({ page }) => {
  await openExplainer(page);
  await choose(page.getByLabel('Your run'), {
    'intel.json': makeResult({ seed: 41, cpu: 'skylake' })
  });
  await page.getByRole('button', { name: 'Step through a call' }).click();
  await expect(figure(page, 'steps')).toContainText('emulated Intel');
});

test('two traces are chosen in the address or by a bar, and an unknown one is named', async ({
  page
}) => {
  await open(page, 'traces/#side-by-side&a=7.2_zen3_getppid_default&b=nonesuch');
  const pair = figure(page, 'side-by-side');
  await expect(pair.getByRole('alert')).toContainText('“nonesuch”');
  await expect(pair).toContainText('the emulator’s doing');
  await pair.getByLabel('Call of trace A').selectOption('stat (changes to Linux 6.12)');
  await expect(pair).toContainText('A: stat');
  await pair.getByRole('button', { name: 'Next difference' }).click();
  await expect(page).toHaveURL(/side-by-side\.at=/);
  await figure(page, 'mitigation-path').getByRole('link', { name: 'Intel Haswell' }).click();
  await expect(pair.getByLabel('CPU of trace B')).toHaveValue('haswell');
  await expect(page).not.toHaveURL(/side-by-side\.at=/);
  await expect(pair).toBeInViewport();
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('a call and the counts are drawn', async ({ page }) => {
    await page.goto('./');
    await expect(figure(page, 'slow-motion').getByText('mode switch').first()).toBeVisible();
    await page.goto('traces/');
    await expect(figure(page, 'kernels').getByRole('listitem')).toHaveCount(4);
  });
});
