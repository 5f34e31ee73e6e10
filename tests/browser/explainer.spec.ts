import { expect } from '@playwright/test';
import { makePair, makeResult, makeRun } from '../fixtures/generate.ts';
import { test } from './support/local-server.ts';
import { choose, figure, openExplainer, watchErrors } from './support/pages.ts';

const headline = (page) => page.locator('[data-headline]');
const drop = (page, files) => choose(page.getByLabel('Your run'), files);

test('a machine chosen from the gallery redraws the examples, and is linked and remembered', async ({
  page
}) => {
  await openExplainer(page);
  const picker = page.getByRole('combobox', { name: 'Machine' });
  const caption = figure(page, 'copy-curve').locator('figcaption');
  const [typical, before] = [await headline(page).textContent(), await caption.textContent()];
  const id = await picker.locator('option:not(:checked)').last().getAttribute('value');

  await picker.selectOption(id);
  await expect(caption).not.toHaveText(before);
  await expect(headline(page)).toHaveText(typical);
  await expect(page).toHaveURL(new RegExp(`machine=${id}`));
  await page.goto('./');
  await expect(picker).toHaveValue(id);
});

test('a machine is found by name, and a name that we lack is answered', async ({ page }) => {
  await openExplainer(page);
  const option = page.getByRole('combobox', { name: 'Machine' }).locator('option:not(:checked)');
  const [core] = (await option.last().innerText()).split(' (');
  await page.getByLabel('Find a CPU by name').click();
  const box = page.getByLabel('CPU or cloud instance');
  await box.fill('<b>abacus</b>');
  await expect(page.getByRole('search')).toContainText('no CPU called “<b>abacus</b>”');
  await box.fill(core);
  await box.press('Enter');
  for (const name of ['mitigations', 'prices', 'calculator', 'savings'])
    await expect(figure(page, name)).toContainText(new RegExp(`(on|of) the ${core}`, 'i'));
});

test('before the fonts load, the first screen’s answer is whole and clear of the bars', async ({
  page
}) => {
  await page.route('**/*.woff2', (route) => route.abort());
  for (const width of [360, 860, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    await page.goto('./');
    const [answer, bars] = [
      await headline(page).boundingBox(),
      await figure(page, 'breakdown').boundingBox()
    ];
    expect(answer.x + answer.width).toBeLessThan(width);
    expect(answer.y + answer.height).toBeLessThanOrEqual(bars.y);
  }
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
  await expect(figure(page, 'calculator')).toContainText('at 321 ns');
  await figure(page, 'calculator').getByLabel('Kind of call').selectOption('context switches');
  await expect(figure(page, 'calculator')).toContainText('the chosen run did not time them');
  await expect(figure(page, 'printing')).toContainText('it needs --runtimes');
  await expect(figure(page, 'copy-curve')).not.toContainText(', so this is the');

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

test('two runs that do not pair are told why', async ({ page }) => {
  const { on, off } = makePair({ seed: 503, cpu: 'skylake' });
  off.machine.kernel.release = '6.1.0-other';
  await page.goto('reboot/', { waitUntil: 'networkidle' });
  await choose(page.getByLabel('Choose both files'), { 'a.json': off, 'b.json': on });
  await expect(page.getByText('Boot the same kernel for both')).toContainText('6.1.0-other');
});

test.describe('under npm start', () => {
  test.use({ ownRun: makeRun({ seed: 505, ns: 456 }) });

  test('the page opens with the run just made', async ({ page, local }) => {
    await page.goto(local.address);
    await expect(headline(page)).toHaveText('456 ns');
  });
});
