import { expect, test } from '@playwright/test';
import { figure, open, PAGES } from './support/pages.ts';

const storedFiles = (page) =>
  page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()));

async function start(page, name, button) {
  await open(page, PAGES.browser);
  const lab = figure(page, name);
  await lab.getByRole('button', { name: button }).click();
  await lab.getByText('Sources and numbers').click();
  return lab;
}

const finished = (lab) =>
  expect(lab.getByRole('status')).toHaveText('Finished.', { timeout: 60_000 });
const rows = (lab, text) => lab.locator('figcaption tbody tr', { hasText: text });

test('the module loads only when asked, and times three boundaries, which its link carries', async ({
  page
}) => {
  const modules = [];
  page.context().on('request', (sent) => sent.url().endsWith('.wasm') && modules.push(sent));
  await open(page, PAGES.browser);
  expect(modules).toHaveLength(0);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);

  const lab = figure(page, 'boundary-lab');
  await lab.getByRole('button', { name: 'Time them here' }).click();
  await finished(lab);
  await lab.getByText('Sources and numbers').click();
  expect(modules).toHaveLength(1);
  await expect(rows(lab, 'in your browser')).toHaveCount(3);
  expect(await storedFiles(page)).toEqual([]);

  const title = await lab.locator('.title').textContent();
  const link = await lab.getByLabel('Link to this figure').evaluate((a) => a.href);
  await page.goto('about:blank');
  await page.goto(`${link}&boundary-lab.timing=inside,-1,x`);
  await expect(lab.locator('.title')).toHaveText(title.replace('your', 'the linked'));
  await expect(lab.getByRole('status')).toContainText('came with the link');
});

test('the copy draws a curve, is fitted, and leaves no file', async ({ page }) => {
  const lab = await start(page, 'copy-lab', 'Copy a file here');
  await finished(lab);
  expect(await rows(lab, 'your browser').count()).toBeGreaterThan(3);
  await expect(lab.getByRole('row', { name: /^your browser/ }).first()).toContainText('B/s');
  expect(await storedFiles(page)).toEqual([]);
});

test('stopping keeps the points so far, and leaves no file', async ({ page }) => {
  const lab = await start(page, 'copy-lab', 'Copy a file here');
  await expect(rows(lab, 'your browser').first()).toBeAttached();
  await lab.getByRole('button', { name: 'Stop' }).click();
  await expect(lab.getByRole('status')).toContainText('warm-up');
  await expect(lab).toContainText('Draw the copy curve in your own browser');
  await expect(rows(lab, 'your browser').first()).toBeAttached();
  expect(await storedFiles(page)).toEqual([]);
});

test('Stop works while the module hangs, and a module that fails is not called finished', async ({
  page,
  context
}) => {
  let requests = 0;
  await context.route('**/*.wasm', () => void requests++);
  const lab = await start(page, 'boundary-lab', 'Time them here');
  await expect.poll(() => requests).toBe(1);
  await lab.getByRole('button', { name: 'Stop' }).click();
  await expect(lab.getByRole('status')).toContainText('Stopped');

  await context.route('**/*.wasm', (route) => route.fulfill({ status: 503 }));
  await lab.getByRole('button', { name: 'Run again' }).click();
  await expect(lab.getByRole('alert')).toContainText('HTTP 503');
  await expect(lab.getByRole('status')).toHaveText('It did not finish.');
});

test('a hidden tab lets go of its files, and finishes when it is shown again', async ({ page }) => {
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  const lab = await start(page, 'copy-lab', 'Copy a file here');
  await expect(rows(lab, 'your browser').first()).toBeAttached();
  await setHidden(true);
  await expect.poll(() => storedFiles(page)).toEqual([]);
  await expect(lab.getByRole('status')).toHaveText('Measuring…');
  await setHidden(false);
  await finished(lab);
});

test('with storage full it says so, and runs the rest', async ({ page, baseURL }) => {
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(baseURL);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  const lab = await start(page, 'boundary-lab', 'Time them here');
  await finished(lab);
  await expect(lab.getByRole('alert')).toContainText('storage is full');
  await expect(rows(lab, 'in your browser')).toHaveCount(2);
});
