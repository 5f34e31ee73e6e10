import { expect, test } from '@playwright/test';
import { ROUTE } from '../../src/lib/figures/lecture-route.ts';
import { figure, open, PAGES } from './support/pages.ts';

test('the lecture steps through its figures by arrow keys, each filling the window', async ({
  page
}) => {
  await page.goto('teach/');
  await page.getByRole('link', { name: 'Start the lecture' }).click();
  for (const [index, stop] of ROUTE.entries()) {
    await expect(page.getByRole('navigation', { name: 'Lecture' })).toContainText(
      `${index + 1} of`
    );
    await expect(page.locator('figure.filling')).toHaveId(stop.figure);
    expect((await figure(page, stop.figure).boundingBox()).width).toBe(page.viewportSize().width);
    await page.keyboard.press('ArrowRight');
  }
  await page.keyboard.press('Escape');
  await expect(page.locator('figure.filling')).toHaveCount(0);
});

test('a clicker’s Page Down goes forward, whichever slider has the focus', async ({ page }) => {
  const slide = ROUTE.findIndex((stop) => stop.figure === 'steps') + 1;
  await page.goto(`./#lecture.slide=${slide}&steps.by=instruction`);
  await page.locator('figure.filling').getByRole('slider').press('PageDown');
  await expect(page.locator('figure.filling')).toHaveId(ROUTE[slide].figure);
});

test('paper gets the lab without the lecture, and the race at its end', async ({ page }) => {
  await open(page, PAGES.batching);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await expect(figure(page, 'lanes')).toContainText('4 calls, done');

  await page.goto('teach/');
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('heading', { name: 'The lecture' })).toBeHidden();
  await expect(page.getByRole('heading', { name: 'Time a context switch' })).toBeVisible();
});
