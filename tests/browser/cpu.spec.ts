import { expect, test } from '@playwright/test';
import { figure, open } from './support/pages.ts';

const track = (page, name) => figure(page, 'cpu').getByRole('group', { name });
const said = (page) => figure(page, 'cpu').locator('[aria-live]');

test('a trained predictor gives a digit away, and the link shows the same moment', async ({
  page
}) => {
  await open(page, './#cpu&cpu.step=guess');
  for (const name of ['An index in range', 'An index in range', 'points at the PIN']) {
    await track(page, name).getByRole('button').click();
    await expect(track(page, name).getByRole('button')).toHaveText('Pause');
    await track(page, name).getByRole('slider').press('End');
  }
  await expect(said(page)).toContainText('so the digit is 7');

  const link = await figure(page, 'cpu')
    .getByRole('link', { name: 'Link to' })
    .getAttribute('href');
  await page.goto('about:blank');
  await open(page, link);
  await expect(said(page)).toContainText('so the digit is 7');
});

test('with reduced motion, each press shows the next sentence, in view on a phone', async ({
  page
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page, './#cpu&cpu.step=safe-ret');
  const next = track(page, 'Safe RET on').getByRole('button', { name: 'Next' });
  for (const part of [figure(page, 'cpu').locator('.text'), said(page), next])
    await expect(part).toBeInViewport({ ratio: 1 });
  for (const words of ['false return address', 'harmless trap', 'always wrong']) {
    await next.click();
    await expect(said(page)).toContainText(words);
  }
});
