import { expect, test } from '@playwright/test';
import { makePair } from '../fixtures/generate.ts';
import { choose, downloadOf, figure, openExplainer } from './support/pages.ts';

const { on, off } = makePair({ seed: 4321, cpu: 'zen3', environment: 'vm', ns: 500 });

test('the reader’s run joins the bars, and a part tells its story', async ({ page }) => {
  await openExplainer(page);
  const breakdown = figure(page, 'breakdown');
  const input = page.locator('input[type="file"]').first();
  await choose(input, { 'on.json': on });
  const row = breakdown.getByRole('button', { name: /This machine/ });
  await expect(row).toContainText(/500\sns/);
  await expect(figure(page, 'mitigations')).toContainText('this machine would take about');

  await row.getByText('This machine').click();
  await breakdown.getByRole('radio', { name: /Safe RET/ }).press('Space');
  await expect(breakdown).toContainText('spec_rstack_overflow=off');
  await expect(breakdown.getByRole('link', { name: 'See its instructions' })).toBeVisible();
  const saved = await downloadOf(page, breakdown.getByRole('button', { name: 'Save as SVG' }));
  expect(saved).toContain('This machine');

  await breakdown.getByRole('radio', { name: 'switch' }).press('Space');
  await expect(breakdown).toContainText('no boot switch removes it');
  await breakdown.getByRole('radio', { name: 'by time' }).check();
  await expect(breakdown).toContainText('Kernel entry and exit, with their mitigations');

  await choose(input, { 'off.json': off });
  await expect(figure(page, 'mitigations')).toContainText(/takes 200\sns instead of 500\sns/);
});

test('a block on the first screen leads to its step of the drawn CPU', async ({ page }) => {
  await openExplainer(page);
  await figure(page, 'breakdown').locator('[data-part][data-tone="crossing"]').first().click();
  await page.getByRole('link', { name: /See why it is slow/ }).click();
  await expect(page).toHaveURL(/#cpu/);
  await expect(figure(page, 'cpu')).toBeInViewport();
});
