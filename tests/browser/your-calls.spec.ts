import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { downloadOf, figure, openExplainer } from './support/pages.ts';

test('a profile dropped before its section has loaded is shown, and comes back with its link', async ({
  page
}) => {
  await page.goto('./', { waitUntil: 'networkidle' });
  const calls = figure(page, 'your-calls');
  await expect(page.locator('[data-asleep] #your-calls')).toBeAttached();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'profile.json'));
      return transfer;
    },
    readFileSync('tests/fixtures/profile.json', 'utf8')
  );
  await page.dispatchEvent('h1', 'drop', { dataTransfer });
  await expect(calls.locator('.title')).toContainText('64% of its CPU time');
  await expect(calls).toBeInViewport();
  const link = await calls.getByLabel('Link to this figure').evaluate((a) => a.href);

  await page.goto('about:blank');
  await page.goto(link);
  await expect(calls).toContainText('Its advice is “batch”');
  await expect(calls).toContainText('This profile is made up.');
});

test('typed times stay with their count, and a typed rate is in its link', async ({ page }) => {
  await openExplainer(page, './#calculator&rate=200000');
  const rate = figure(page, 'calculator');
  await expect(rate.getByLabel('Your own rate')).toHaveValue('200,000');
  await rate.getByLabel('Your own rate').fill('70k');
  await expect(rate.getByLabel('Link to this figure')).toHaveAttribute('href', /rate=70000/);
  await rate.getByLabel('Kind of call').selectOption('context switches');
  await expect(rate.getByLabel('Link to this figure')).toHaveAttribute('href', /context_switch/);
  await expect(rate).toContainText('context switches a second: they take');
  // It is priced as in the list above.
  const [price] = (await rate.locator('figcaption').innerText()).match(/[\d.]+\s[nµ]s/);
  const listed = figure(page, 'prices').getByRole('row').filter({ hasText: 'Context switch' });
  await expect(listed).toContainText(price);

  const saved = await downloadOf(page, rate.getByRole('button', { name: 'Save as SVG' }));
  expect(saved).toContain('70,000');
  await page.getByRole('heading', { name: 'Does it matter' }).getByRole('link').click();
  await rate.getByLabel('Your own rate').fill('2M');
  await page.goBack();
  await expect(rate.getByLabel('Your own rate')).toHaveValue('70,000');
  await expect(rate.locator('output')).toContainText('70,000');

  const calls = figure(page, 'your-calls');
  const [box, user] = [calls.locator('textarea'), calls.getByLabel(/^\s*user/)];
  await box.fill('hello');
  await expect(calls.getByRole('alert')).toContainText('strace');
  await box.fill('@[getpid]: 3000000');
  await user.fill('100 s');
  await expect(calls.locator('.title')).toContainText('of its CPU time');
  await box.fill('@[write]: 700');
  await expect(user).toHaveValue('');
  await calls.getByLabel('Move it from').selectOption({ index: 1 });
  await expect(calls.locator('.title')).toContainText('changes by');

  // A link that holds no count empties the box too.
  await page.getByRole('banner').getByRole('link', { name: 'The cost of a syscall' }).click();
  await expect(calls.locator('.title')).toContainText('Price your own');
  await expect(box).toHaveValue('');
});
