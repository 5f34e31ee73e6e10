import { expect, test } from '@playwright/test';
import { findPairs } from '../../src/lib/domain/crowd/pairs.ts';
import { formatTime } from '../../src/lib/domain/text/units.ts';
import { makePair, makeResult } from '../fixtures/generate.ts';
import { choose, figure, open, openExplainer } from './support/pages.ts';
import { RUNS } from './support/site.ts';

const bring = (page, files) => choose(page.getByLabel(/Choose (result|both) files/), files);

async function openGallery(page) {
  await open(page, 'gallery/');
  await expect(page.locator('[data-live="true"]')).toBeVisible();
}

async function dropOnPage(page, name, result) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, JSON.stringify(result)]
  );
  await page.locator('h1').dispatchEvent('drop', { dataTransfer });
}

test('a file dropped on the gallery is drawn and announced there, and forgotten whole', async ({
  page
}) => {
  await openGallery(page);
  await dropOnPage(page, 'alice.json', makeResult({ seed: 801, ns: 21, cpu: 'neoverseN1' }));
  await expect(page.getByText('Added 1 run')).toBeInViewport();
  await expect(figure(page, 'ranking')).toContainText(formatTime(21));
  await dropOnPage(page, 'bob.json', makeResult({ seed: 802, disturbed: true }));
  await expect(page.getByText('bob.json was disturbed')).toBeInViewport();
  await expect(figure(page, 'ranking')).toContainText('disturbed');

  await page.getByRole('checkbox', { name: /^Compare alice/ }).check();
  await page.getByRole('button', { name: 'Forget all' }).click();
  await expect(page.getByText('Tick another to compare')).toHaveCount(0);
  await expect(page).not.toHaveURL(/pick=/);
});

test('a drop while offline says what to do', async ({ page, context }) => {
  await openGallery(page);
  await context.setOffline(true);
  await dropOnPage(page, 'alice.json', makeResult({ seed: 803 }));
  await expect(page.getByText('Check the connection, reload the page')).toBeInViewport();
});

test('the explainer’s picker marks a disturbed run of one’s own', async ({ page }) => {
  await openExplainer(page);
  await dropOnPage(page, 'bob.json', makeResult({ seed: 802, disturbed: true }));
  await expect(page.locator('option:checked').first()).toHaveText(/disturbed · bob/);
});

test('of eight long-named runs, removing one loses no other, and a bad file is refused aloud', async ({
  page
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, 'compare/');
  const nameOf = (n) => `${'production_database_replica_'.repeat(3)}${n}.json`;
  const files = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [nameOf(n), makeResult({ seed: 810 + n })]);
  await bring(page, { ...Object.fromEntries(files), 'notes.txt': 'hello' });
  await expect(page.getByText('notes.txt cannot be used')).toBeInViewport();
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('button', { name: 'Remove B' }).click();
  await expect(page.getByText('Only the first 6 of these 7')).toBeVisible();
  await expect(figure(page, 'breakdown')).toContainText(/F: production\S+replica_7/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('the reboot guide lists every try, advises on the newest, and keeps them', async ({
  page
}) => {
  const { on, off } = makePair({ seed: 820, cpu: 'skylake', kernel: '6.1.0' });
  const tryWith = (duration_s) => ({
    ...makePair({ seed: 820, cpu: 'skylake', kernel: '6.6.0' }).off,
    run: { ...off.run, duration_s }
  });
  await open(page, 'reboot/');
  await bring(page, { 'on.json': on, 'first.json': tryWith(20) });
  await bring(page, { 'second.json': tryWith(21) });
  await expect(page.getByText(/^second .* does not pair with on/)).toBeVisible();
  await bring(page, { 'third.json': off });
  const listed = page.getByRole('list', { name: 'Runs in this browser' }).getByRole('link');
  await listed.first().click();
  await expect(page).toHaveURL(/result/);
  await page.goBack();
  await expect(listed).toHaveCount(4);
  await expect(page.getByText('are a pair')).toContainText('third');
  await bring(page, { 'later.json': tryWith(22) });
  await expect(page.getByText(/^later .* does not pair with on/)).toBeVisible();
  await expect(page.getByText('are a pair')).toHaveCount(0);
});

test('an off run finds its other half in the gallery, and its page brings it to the form', async ({
  page
}) => {
  const { result } = findPairs(RUNS)[0].off;
  await open(page, 'reboot/');
  await bring(page, { 'off.json': { ...result, run: { ...result.run, duration_s: 19 } } });
  await page.getByRole('button', { name: 'Fetch it and draw the pair' }).click();
  await expect(page.getByText('are a pair')).toBeVisible();
  await page.getByRole('link', { name: 'off', exact: true }).click();
  await page.getByRole('link', { name: 'Submit it' }).click();
  await expect(page.getByText(/The run of .* is valid/)).toBeVisible();
});
