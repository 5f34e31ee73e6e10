import { expect, test } from '@playwright/test';
import { knownResult } from '../fixtures/known-machines.ts';
import { choose, figure, openExplainer } from './support/pages.ts';

test('a reader’s own call closes up without a mitigation, and plays only while it is seen', async ({
  page
}) => {
  await openExplainer(page);
  await choose(page.getByLabel('Your run'), { 'mine.json': knownResult('Skylake') });
  const call = figure(page, 'slow-motion');
  const own = call.locator('.lane').first();
  await expect(call.locator('.title')).toContainText('at entry and exit on this machine');
  await own.getByRole('switch', { name: 'IBRS' }).click();
  await expect(own).toContainText('Without IBRS it takes an estimated');
  await expect(own.locator('.wall', { hasText: 'IBRS' }).first()).toHaveCSS('width', '0px');

  await call.getByRole('button', { name: 'Play' }).click();
  await expect(own).toContainText('Kernel code, about');
  await page.locator('footer').scrollIntoViewIfNeeded();
  await expect(page).toHaveURL(/slow-motion\.at=0\.\d/);
});

test.describe('with reduced motion', () => {
  test.use({ contextOptions: { reducedMotion: 'reduce' } });

  test('a call and a race go in steps, and their links come back to the step', async ({ page }) => {
    await openExplainer(page);
    await page.getByLabel('Show mitigations off').check();
    await expect(figure(page, 'copy-curve').locator('.plot')).toContainText('mitigations off');
    for (const [name, place] of [
      ['slow-motion', '.lane p'],
      ['copy-curve', '.race .start']
    ]) {
      const drawn = figure(page, name);
      const line = drawn.locator(place).first();
      const atEnd = await line.textContent();
      await drawn.getByRole('button', { name: 'Next' }).click();
      await expect(line).not.toHaveText(atEnd);
      const stepped = await line.textContent();
      const link = await drawn.getByLabel('Link to this figure').evaluate((a) => a.href);
      await page.goto('about:blank');
      await openExplainer(page, link);
      await expect(line).toHaveText(stepped);
    }
  });
});
