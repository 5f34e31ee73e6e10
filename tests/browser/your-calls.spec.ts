import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { figure, openExplainer } from './support/pages.ts';

test('a dropped profile is priced, and comes back with Back and with its link', async ({
  page
}) => {
  await openExplainer(page);
  const calls = figure(page, 'your-calls');
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'profile.json'));
      return transfer;
    },
    readFileSync('tests/fixtures/profile.json', 'utf8')
  );
  await calls.dispatchEvent('drop', { dataTransfer });
  await expect(calls.locator('.title')).toContainText('64% of its CPU time: batching would pay');
  await calls.getByLabel('Batch size').fill('1');
  const saving = calls.locator('dd').last();
  await expect(saving).toHaveText('32%');
  const link = await calls
    .getByRole('link', { name: 'Link to this figure' })
    .evaluate((a) => a.href);

  await page.getByRole('link', { name: 'Read how we measure' }).click();
  await expect(page).toHaveURL(/method/);
  await page.goBack();
  await expect(saving).toHaveText('32%');

  await page.goto('about:blank');
  await page.goto(link);
  await expect(saving).toHaveText('32%');
});

test('the example has its CPU time, the rate’s link is fresh, and print has every command', async ({
  page
}) => {
  await openExplainer(page, './?rate=200000');
  await figure(page, 'your-calls').getByRole('button', { name: 'Try an example' }).click();
  await expect(figure(page, 'your-calls').locator('.title')).toContainText('of its CPU time');

  const rate = figure(page, 'calculator');
  await rate.getByLabel('Your own rate').fill('70k');
  await expect(rate.getByRole('link', { name: 'Link to this figure' })).toHaveAttribute(
    'href',
    /rate=70000/
  );

  const commands = figure(page, 'triage').locator('.command:visible');
  await expect(commands).toHaveCount(1);
  await page.emulateMedia({ media: 'print' });
  await expect(commands).toHaveCount(4);
});
