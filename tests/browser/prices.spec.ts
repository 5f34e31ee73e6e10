import { expect, test } from '@playwright/test';
import { figure, open, PAGES } from './support/pages.ts';

test('the price list copies as Markdown and prints on one sheet', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page, PAGES.prices);
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const rows = await figure(page, 'prices').getByRole('rowheader').count();
  expect(rows).toBeGreaterThan(20);
  expect(copied.match(/^\| .+ \| [\d.]+ [nµm]s/gm)).toHaveLength(rows);

  for (const format of ['A4', 'Letter']) {
    const margin = { top: '1cm', right: '1cm', bottom: '1cm', left: '1cm' };
    const pdf = await page.pdf({ format, margin });
    expect(pdf.toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
  }
});
