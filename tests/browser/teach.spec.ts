import { expect, test } from '@playwright/test';
import { ROUTE } from '../../src/lib/figures/lecture-route.ts';
import { figure, open, PAGES } from './support/pages.ts';

const slideOf = (id) => ROUTE.findIndex((stop) => stop.figure === id) + 1;
const cutOff = (slide) => slide.evaluate((it) => it.scrollHeight - it.clientHeight);

test('the lecture steps through its figures by arrow keys, and each fits a projector', async ({
  page
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('teach/');
  await page.getByRole('link', { name: 'Start the lecture' }).click();
  const slide = page.locator('figure.filling');
  for (const [index, stop] of ROUTE.entries()) {
    await expect(page.getByRole('navigation', { name: 'Lecture' })).toContainText(
      `${index + 1} of`
    );
    await expect(slide).toHaveId(stop.figure);
    expect((await slide.boundingBox()).width).toBe(1280);
    await expect.poll(() => cutOff(slide), stop.topic).toBe(0);
    if (stop.topic === 'Spectre') await expect(slide.getByLabel('Spectre')).toBeChecked();
    await page.keyboard.press('ArrowRight');
  }
  for (const language of await figure(page, 'printing').getByRole('radio').all()) {
    await language.check();
    await expect.poll(() => cutOff(slide)).toBe(0);
  }
  await page.keyboard.press('Escape');
  await expect(slide).toHaveCount(0);
});

test('a slide has no button to close it, and Tab never leaves it for the page behind', async ({
  page
}) => {
  await page.goto(`./#lecture.slide=${slideOf('prices')}`);
  await expect(page.locator('figure.filling')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Fill the screen' })).toHaveCount(0);
  for (let press = 0; press < 20; press++) {
    await page.keyboard.press('Tab');
    await expect(page.locator(':focus:not(.filling, .filling *, .lecture *)')).toHaveCount(0);
  }
});

test('a clicker’s Page Down goes forward, whichever slider has the focus', async ({ page }) => {
  const slide = slideOf('copy-curve');
  await page.goto(`./#lecture.slide=${slide}`);
  await page.locator('figure.filling').getByRole('slider').first().press('PageDown');
  await expect(page.locator('figure.filling')).toHaveId(ROUTE[slide].figure);
});

test('paper gets the lab without the lecture, and the race at its end', async ({ page }) => {
  await open(page, PAGES.batching);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await expect(figure(page, 'lanes')).toContainText('4 calls, done');

  await open(page, PAGES.teach);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('heading', { name: 'The lecture' })).toBeHidden();
  await expect(page.getByRole('heading', { name: 'Time a context switch' })).toBeVisible();
  const gallery = page.getByRole('link', { name: 'the gallery' });
  expect(await gallery.evaluate((link) => getComputedStyle(link, '::after').content)).toContain(
    new URL('../gallery/', page.url()).href
  );
});
