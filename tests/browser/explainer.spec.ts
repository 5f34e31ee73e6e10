import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { formatTime } from '../../src/lib/domain/text/units.ts';
import { makePair, makeResult, makeRun } from '../fixtures/generate.ts';
import { test } from './support/local-server.ts';
import { choose, figure, openExplainer, watchErrors } from './support/pages.ts';

const headline = (page) => page.locator('[data-headline]');
const drop = (page, files) => choose(page.getByLabel('Your file'), files);

test('a machine chosen from the gallery redraws the prose, and is linked and remembered', async ({
  page,
  request
}) => {
  await openExplainer(page);
  const picker = page.getByRole('combobox', { name: 'Machine' }).first();
  const id = await picker.locator('option:not(:checked)').last().getAttribute('value');
  const result = await (await request.get(`data/results/${id}.json`)).json();
  const cost = formatTime(result.probes.getppid_libc.ns);

  await picker.selectOption(id);
  await expect(headline(page)).toHaveText(cost);
  await expect(page.getByText('On this machine it takes')).toContainText(cost);
  await expect(page).toHaveURL(new RegExp(`machine=${id}`));
  await page.goto('./');
  await expect(headline(page)).toHaveText(cost);
});

test('a dropped quick run stays in the browser, and figures that it lacks say so', async ({
  page
}) => {
  const run = makeRun({ seed: 501, cpu: 'neoverseN1', mode: 'quick', ns: 321 });
  const errors = watchErrors(page);
  const requests = [];
  page.on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  await openExplainer(page);
  await drop(page, { 'mine.json': run.result });
  await expect(headline(page)).toHaveText('321 ns');
  await expect(figure(page, 'calculator')).toContainText('321 ns');
  await expect(figure(page, 'polling')).toContainText('this is the default machine');
  await expect(figure(page, 'copy-curve')).not.toContainText('this is the default machine');

  await page.reload();
  await expect(headline(page)).toHaveText('321 ns');
  expect(requests.filter((sent) => !sent.startsWith('GET') || sent.includes(run.id))).toEqual([]);
  expect(errors).toEqual([]);
});

test('a bad file or a stale link is explained, and the page goes on', async ({ page }) => {
  await openExplainer(page, './?machine=0123456789abcdef');
  await expect(page.getByRole('alert')).toContainText('not in this gallery');
  const before = await headline(page).textContent();
  await drop(page, { 'cut.json': JSON.stringify(makeResult()).slice(0, 900) });
  await expect(page.getByRole('alert').first()).toContainText('cut.json');
  await expect(headline(page)).toHaveText(before);
});

test('a machine gets an "off" only from its own second run, and the pair opens', async ({
  page
}) => {
  const { on, off } = makePair({ seed: 502, cpu: 'skylake', ns: 500 });
  const mitigations = figure(page, 'mitigations');
  await openExplainer(page);
  await drop(page, { 'on.json': on });
  await expect(mitigations).toContainText('Only a run with them off can give their price');

  await drop(page, { 'off.json': off });
  await expect(mitigations).toContainText('300 ns of it is mitigations');
  const opener = mitigations.getByText('Both breakdowns and copy curves').first();
  await opener.click();
  await expect(opener.locator('..').getByRole('img').last()).toBeVisible();
});

test('two runs that do not pair are told why', async ({ page }) => {
  const { on, off } = makePair({ seed: 503, cpu: 'skylake' });
  off.machine.kernel.release = '6.1.0-other';
  await page.goto('reboot/', { waitUntil: 'networkidle' });
  await choose(page.getByLabel('Choose both files'), { 'a.json': off, 'b.json': on });
  await expect(page.getByText('Boot the same kernel for both')).toContainText('6.1.0-other');
});

test('a shared rate and a pasted count are priced on the chosen machine', async ({ page }) => {
  await openExplainer(page, './?rate=200000&batch=4');
  await drop(page, { 'mine.json': makeResult({ seed: 504, ns: 500 }) });
  await expect(figure(page, 'calculator').locator('.title')).toContainText('10%');

  const counts = figure(page, 'your-calls');
  const box = counts.getByRole('textbox').first();
  await box.fill('hello');
  await expect(counts.locator('.notice.bad')).toContainText('strace');
  await box.fill('@[getpid]: 3000000\n@[gettid]: 1000000\n');
  await expect(counts.locator('.title')).toContainText('Against how much CPU time?');
  await counts.getByLabel(/^\s*user/).fill('10,000 ms');
  await expect(counts.locator('.title')).toContainText('20%');

  await box.fill(readFileSync('tests/fixtures/counts/strace.txt', 'utf8'));
  await expect(counts).toContainText('Tracing slows a busy program');
  await expect(counts.getByLabel(/^\s*user/)).toHaveValue('10,000 ms');
});

test.describe('under npm start', () => {
  test.use({ ownRun: makeRun({ seed: 505, ns: 456 }) });

  test('the page opens with the run just made', async ({ page, local }) => {
    await page.goto(local.address);
    await expect(headline(page)).toHaveText('456 ns');
  });
});
