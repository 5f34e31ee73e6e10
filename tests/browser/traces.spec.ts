import { expect, test } from '@playwright/test';
import { makeResult } from '../fixtures/generate.ts';
import { choose, figure, open, openExplainer } from './support/pages.ts';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('a call is walked by keyboard, and its link comes back to the same instruction', async ({
  page
}) => {
  await openExplainer(page, './#steps');
  const walk = figure(page, 'steps');
  const slider = walk.getByRole('slider');
  await slider.press('ArrowRight');
  await expect(slider).toHaveAttribute('aria-valuetext', /Stage 2 of \d+: The trap/);
  await expect(walk.locator('.changed', { hasText: 'privilege' })).toContainText('kernel');
  await walk.getByRole('button', { name: 'The trap' }).click();
  await expect(slider).toBeFocused();
  await slider.press('ArrowRight');
  const place = await slider.getAttribute('aria-valuetext');
  await expect(page).toHaveURL(/steps\.by=instruction/);
  await page.goto(await walk.getByLabel('Link to this figure').evaluate((link) => link.href));
  await page.reload();
  await expect(slider).toHaveAttribute('aria-valuetext', place);
});

test('a trace that fails to load is said aloud, and can be tried again', async ({ page }) => {
  await openExplainer(page, './#steps');
  const walk = figure(page, 'steps');
  await page.route('**/data/traces/*', (route) => route.abort());
  await walk.getByRole('radio', { name: 'Invalid' }).check();
  await expect(walk.getByRole('alert')).toContainText('did not load');
  await page.unrouteAll();
  await walk.getByRole('button', { name: 'Try again' }).click();
  await expect(walk).toContainText('a call that does not exist');
  await expect(walk.getByRole('alert')).toHaveCount(0);
});

test('an arm64 run gets arm64’s path, and its mitigations come and go', async ({ page }) => {
  await openExplainer(page);
  await choose(page.getByLabel('Your file'), {
    'arm.json': makeResult({ seed: 41, cpu: 'neoverseN1' })
  });
  await expect(figure(page, 'steps')).toContainText('Kernel, EL1');
  const onOff = figure(page, 'mitigation-path');
  await onOff.getByLabel('Traced CPU').selectOption('haswell');
  await expect(onOff).toContainText('published for Broadwell, another CPU');
  await expect(onOff.locator('path[data-tone="mitigation"]')).not.toHaveCount(0);
  await onOff.getByRole('radio', { name: 'Off', exact: true }).check();
  await expect(onOff.locator('path[data-tone="mitigation"]')).toHaveCount(0);
});

test('two traces are chosen in the address, and an unknown one is named', async ({ page }) => {
  await open(page, 'traces/#a=6.12_zen3_getppid_off&b=nonesuch');
  const pair = figure(page, 'side-by-side');
  await expect(pair.getByRole('alert')).toContainText('“nonesuch”');
  await expect(pair).toContainText('more with default mitigations than with mitigations off');
  await pair.getByLabel('Call of trace B').selectOption('stat');
  await expect(page).toHaveURL(/b=6\.12_zen3_stat_default/);
  await expect(pair).toContainText('B: stat');
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the first state is drawn, and print has every stage', async ({ page }) => {
    await page.goto('./');
    const walk = figure(page, 'steps');
    await expect(walk.locator('.picture path[data-tone="kernel"]')).toBeAttached();
    await expect(walk.getByText(/\d\. The return/)).toBeHidden();
    await page.emulateMedia({ media: 'print' });
    await expect(walk.getByText(/\d\. The return/)).toBeVisible();
    await page.goto('traces/');
    await expect(page.locator('figure')).toHaveCount(3);
  });
});
