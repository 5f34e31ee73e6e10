import { expect } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatTime } from '../../src/lib/domain/text/units.ts';
import { loadRuns } from '../../src/lib/server/store.ts';
import { test } from './support/local-server.ts';

test('the pasted line builds and runs syscost, and its file comes back as figures', async ({
  page,
  browser,
  local,
  folder,
  shell
}) => {
  await page.goto(`${local.address}submit/`);
  const line = page.locator('pre', { hasText: `${local.address}download/syscost.tar.gz` });
  // Status 3 is a saved run that was disturbed, as on a machine that is running other tests.
  await shell(`${await line.textContent()} --quick --until-quiet 1 || [ $? = 3 ]`);
  const file = join(
    folder,
    readdirSync(folder).find((name) => /^syscost-.*\.json$/.test(name))
  );
  const measured = JSON.parse(readFileSync(file, 'utf8'));

  await page.getByLabel('Choose result files').setInputFiles(file);
  await page.getByLabel('Name').fill('the test machine');
  await page.getByLabel('public domain').check();
  await page.getByRole('button', { name: 'Submit the result' }).click();
  await expect(page.getByText('is now in the gallery')).toBeVisible();
  const [{ id, result }] = loadRuns(local.resultsDir);
  expect(result.probes).toEqual(measured.probes);

  // A stranger, whose browser holds no copy of the run.
  const reader = await (await browser.newContext()).newPage();
  await reader.goto(`${local.address}?machine=${id}`);
  const breakdown = reader.locator('[data-figure="breakdown"]').first();
  await expect(breakdown).toContainText(formatTime(measured.probes.getppid_libc.ns));
  await reader.goto(`${local.address}gallery/`);
  await reader.locator('#explore').evaluate((heading) => heading.scrollIntoView());
  await expect(reader.locator('[data-live="true"]')).toBeAttached();
  // This is a real run, so a busy machine makes it one of those that the gallery hides at first.
  if (measured.quality.disturbed) await reader.getByLabel('Show disturbed runs').check();
  await expect(reader.getByText('the test machine').first()).toBeVisible();
});
