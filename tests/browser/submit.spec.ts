import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { readResult } from '../../src/lib/domain/result/read.ts';
import { loadRuns } from '../../src/lib/server/store.ts';
import { makePair, makeResult, makeRun, toRun } from '../fixtures/generate.ts';
import { test } from './support/local-server.ts';
import { choose, figure } from './support/pages.ts';
import { REPOSITORY, RUNS } from './support/site.ts';

const result = makeResult({ seed: 901 });
const { on, off } = makePair({ seed: 902, cpu: 'skylake' });

async function open(page, address = 'submit/') {
  await page.goto(address);
  // The real address appears once the page is live.
  await expect(page.locator('pre').first()).toContainText('127.0.0.1');
}

const bring = (page, files) => choose(page.getByLabel('Choose result files'), files);

test('on a static host, GitHub and the download get exactly what was shown, and nothing is sent', async ({
  page,
  baseURL
}) => {
  const requests = [];
  page.on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  await open(page);
  await expect(page.locator('pre').first()).toContainText(`${baseURL}download/syscost.tar.gz`);
  const saved = Buffer.from(
    `\ufeff${JSON.stringify({ ...result, hostname: 'SECRET' })}`,
    'utf16le'
  );
  await bring(page, { 'out.txt': saved });
  await expect(page.getByText('out.txt is valid')).toBeVisible();
  await expect(page.locator('[data-figure="copy-curve"]')).toBeVisible();
  await page.getByLabel('Name').fill('<b>Zoë</b> & #1');
  await page.getByText('Exactly what would be published').click();
  const shown = await page.getByLabel('The file as it would be published').inputValue();
  expect(shown).toContain('<b>Zoë</b> & #1');
  expect(shown).not.toContain('SECRET');

  const toGitHub = page.getByRole('button', { name: 'Submit on GitHub' });
  await expect(toGitHub).toBeDisabled();
  await page.getByLabel('public domain').check();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.context().route('https://github.com/**', (route) => route.fulfill({ body: '' }));
  const opening = page.context().waitForEvent('page');
  await toGitHub.click();
  // A full run is too long for a link, so it travels by the clipboard.
  await expect(await opening).toHaveURL(
    `https://github.com/${REPOSITORY}/issues/new?template=result.yml&title=Result+${toRun(result).id}`
  );
  await page.bringToFront();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(readResult(copied)).toEqual(readResult(shown));

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download the file' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toBe(shown);
  expect(requests.filter((request) => !request.startsWith(`GET ${baseURL}`))).toEqual([]);
  expect(requests.join()).not.toContain(toRun(result).id);

  await bring(page, { 'later.json': off });
  await expect(page.getByLabel('public domain')).not.toBeChecked();
});

test('each of several files gets its answer, in a page that fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page);
  await bring(page, {
    'off.json': off,
    'bad.json': { ...result, method: 'one' },
    'known.json': RUNS[0].result,
    'on.json': on
  });
  await expect(page.getByRole('alert').first()).toContainText(
    /bad\.json cannot be used\.\s*method must be a number/
  );
  await expect(page.getByText('It completes a pair')).toBeVisible();
  await expect(figure(page, 'mitigations')).toContainText(/ takes \d.* instead of /);
  await expect(page.getByText('known.json is already in the gallery')).toBeVisible();
  await expect(page.getByRole('group', { name: /^(on|off)\.json$/ })).toHaveCount(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
});

test('a cut-off paste is named and kept, and a whole one replaces it', async ({ page }) => {
  await open(page);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const box = page.getByLabel('Or paste a result');
  async function paste(text) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await box.press('ControlOrMeta+V');
  }
  await paste(JSON.stringify(result).slice(0, 900));
  await expect(page.getByRole('alert').first()).toContainText('cut off');
  await expect(box).toHaveValue(/^\{"format"/);
  await paste(JSON.stringify(result));
  await expect(page.getByText('Pasted text is valid')).toBeVisible();
  await expect(page.getByText('cut off')).toHaveCount(0);
});

test.describe('on a Mac', () => {
  test.use({ userAgent: 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)' });

  test('the line is for a guest, and says so', async ({ page }) => {
    await open(page);
    await expect(page.getByText('Linux in a virtual machine, not macOS')).toBeVisible();
    await page.getByRole('radio', { name: 'Lima' }).check();
    await expect(page.locator('pre').first()).toContainText('limactl');
  });
});

test('a label is published only if ticked, and what is typed is warned of and kept', async ({
  page
}) => {
  await open(page);
  await bring(page, { 'alice.json': { ...result, label: 'db-7' } });
  const published = page.getByLabel('The file as it would be published');
  await page.getByLabel('Publish its label').check();
  await expect(published).toHaveValue(/"name": ?"db-7"/);
  await page.getByLabel('Note').fill('ask me@example.org');
  await expect(page.getByText('holds an address')).toBeInViewport();
  await page.reload();
  await expect(page.getByLabel('Note')).toHaveValue('ask me@example.org');
});

test('figures that arrive late do not push away the field being typed in', async ({ page }) => {
  await open(page);
  let release;
  const typed = new Promise((resolve) => (release = resolve));
  await page.route('**/*.js', async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes('what this run would change')) await typed;
    await route.fulfill({ response });
  });
  await bring(page, { 'alice.json': result });
  const note = page.getByLabel('Note');
  await note.click();
  await note.fill('A quiet laptop');
  await expect(page.getByRole('figure')).toHaveCount(0);
  release();
  await expect(page.getByRole('figure')).toHaveCount(3);
  await expect(note).toBeInViewport();
});

test.describe('under npm start', () => {
  const ownRun = makeRun({ seed: 903 });
  test.use({ ownRun });

  test('the run just made is offered, and a failed send loses nothing', async ({ page, local }) => {
    await open(page, `${local.address}submit/`);
    await page.getByRole('button', { name: 'Use the run just made' }).click();
    await page.getByLabel('Note').fill('on battery');
    const submit = page.getByRole('button', { name: 'Submit the result' });
    await expect(submit).toBeDisabled();
    await page.getByLabel('public domain').check();

    await page.route('**/api/results', (route) => route.abort(), { times: 1 });
    await submit.click();
    await expect(page.getByText('The server did not answer')).toBeVisible();
    expect(loadRuns(local.resultsDir)).toEqual([]);

    await submit.click();
    await expect(page.getByText('now in the gallery')).toBeVisible();
    await expect(page.getByRole('button', { name: /^Remove/ })).toHaveCount(0);
    await page.getByRole('link', { name: 'its page' }).click();
    await expect(page.getByText('on battery')).toBeVisible();
    expect(loadRuns(local.resultsDir)).toMatchObject([{ id: ownRun.id }]);
  });
});
