import { expect, test } from '@playwright/test';
import { findPairs } from '../../src/lib/domain/crowd/pairs.ts';
import { describeMachine } from '../../src/lib/domain/machine/machine.ts';
import { formatTime } from '../../src/lib/domain/text/units.ts';
import { makeResult, makeRun } from '../fixtures/generate.ts';
import { choose, downloadOf, figure, wake } from './support/pages.ts';
import { RUNS } from './support/site.ts';

const usable = RUNS.filter(({ result }) => !result.quality.disturbed);

async function open(page, search = '') {
  await page.goto(`gallery/${search}`);
  await expect(page.locator('[data-live="true"]')).toBeVisible();
}

const exported = async (page) =>
  JSON.parse(await downloadOf(page, page.getByRole('button', { name: 'This view as JSON' })));

test('a filter lives in the address, through reload and back', async ({ page }) => {
  const amd = usable.filter(({ result }) => describeMachine(result.machine).vendor === 'AMD');
  await open(page, '#source=measured');
  await page.getByLabel('Vendor').selectOption('AMD');
  await expect(page).toHaveURL(/vendor=AMD/);
  await page.reload();
  await expect(figure(page, 'ranking')).not.toContainText('Intel');
  await expect(page.getByText(`${amd.length} results from`)).toBeVisible();
  expect((await exported(page)).map(({ id }) => id).sort()).toEqual(amd.map(({ id }) => id).sort());
  await page.goBack();
  await expect(page.getByText(`${usable.length} results from`)).toBeVisible();
  await page.getByLabel('Show disturbed runs').check();
  await expect(page.getByText(`${RUNS.length} results from`)).toBeVisible();
});

test('the ranking leads; products and older cited figures are fetched only on typing', async ({
  page
}) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await open(page);
  const ranking = figure(page, 'ranking');
  await expect(ranking).toBeInViewport();
  await expect(ranking.locator('li', { hasText: 'Apple' })).toContainText('cited:');
  expect(fetched.join()).not.toContain('published.json');
  await ranking.getByRole('searchbox').pressSequentially('7950X');
  await expect(ranking.getByRole('status')).toContainText('is Zen 4. We measured');
  await ranking.getByRole('searchbox').fill('Raspberry Pi 4');
  await expect(ranking.getByRole('status')).toContainText('Others published');
  await expect(ranking.locator('li', { hasText: 'Cortex-A72' })).toBeVisible();
});

test('a link to another view of the gallery does not shift the page', async ({ page }) => {
  for (const search of ['#cited=true', '#vendor=AMD&q=zen', '#kernels&cited=true']) {
    await page.goto('about:blank');
    await open(page, search);
    const shift = await page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: 'layout-shift', buffered: true });
      return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
    });
    expect(shift, search).toBeLessThan(0.02);
  }
  await expect(figure(page, 'kernels')).toBeInViewport();
});

test('the kernels figure follows the upgrade that is chosen, and keeps it in its link', async ({
  page
}) => {
  await open(page, '#kernels&kernels.from=5.10&kernels.to=6.1');
  const kernels = figure(page, 'kernels');
  await expect(kernels).toContainText('From Linux 5.10 to 6.1, a call got slower');
  await expect(kernels).toContainText('kernel grew');
  await kernels.getByRole('button', { name: 'Coffee Lake' }).last().press('Enter');
  await expect(kernels).toContainText('From Linux 6.6 to 6.18');
  const link = kernels.getByRole('link', { name: 'Link to this figure' });
  await expect(link).toHaveAttribute('href', /kernels.from=6.6&kernels.to=6.18/);
});

test('a name that every object has is no probe', async ({ page }) => {
  await open(page, '#probe=constructor');
  await choose(page.getByLabel('Choose result files'), { 'mine.json': makeResult({ ns: 777 }) });
  await expect(page.locator('tbody[data-source="private"]')).toContainText(formatTime(777));
  await expect(page.getByLabel('Cost of')).toHaveValue('getppid_libc');
});

test('ticked results are compared', async ({ page }) => {
  await open(page);
  const boxes = page.getByRole('checkbox', { name: /^Compare / });
  await boxes.first().check();
  await page
    .getByRole('button', { name: /\d runs$/ })
    .first()
    .click();
  await page.locator('tr.isRun').getByRole('checkbox', { checked: false }).first().click();
  await page.getByRole('link', { name: 'Compare 2 results' }).click();
  await expect(page.getByRole('heading', { name: 'Probe by probe' })).toBeVisible();
});

test('two private runs are compared on a pasted count', async ({ page }) => {
  await page.goto('compare/');
  await choose(page.getByLabel('Choose result files'), {
    'before.json': makeResult({ seed: 601, ns: 200 }),
    'after.json': makeResult({ seed: 601, ns: 450, kernel: '6.12.0' })
  });
  await figure(page, 'your-calls').locator('textarea').fill('@[getpid]: 400000');
  await expect(figure(page, 'your-calls')).toContainText('changes by +125%');
  await expect(page.locator('main')).toContainText('6.12.0');
});

test('one CPU’s ratios stand beside cycles, and a missing one is explained', async ({ page }) => {
  const before = makeResult({ seed: 603, edit: (result) => (result.method = 1) });
  const after = makeResult({ seed: 603, edit: (result) => (result.method = 2) });
  for (const timing of Object.values(after.probes))
    [timing.ns, timing.cycles] = [timing.ns * 1.6, timing.cycles * 2];
  after.quality.clock_ghz *= 1.25;
  await page.goto('compare/#unit=ns');
  await choose(page.getByLabel('Choose result files'), { 'a.json': before, 'b.json': after });
  await expect(figure(page, 'breakdown')).toBeVisible();
  await wake(page);
  const row = (name) => page.getByRole('group', { name: 'Probe' }).getByRole('row', { name });
  await expect(row('the headline')).toContainText('2.00×');
  await expect(row('the headline')).not.toContainText('ns');
  await expect(row('getppid, inline')).toContainText('†');
  await expect(page.getByText('methods time differently')).toBeVisible();
});

test('a private file joins the view, and its name stays text in the page, SVG and CSV', async ({
  page
}) => {
  const name = '=1+1<img src=x onerror=alert(1)>';
  const run = makeRun({ seed: 602, name });
  await open(page);
  await choose(page.getByLabel('Choose result files'), { 'mine.json': run.result });
  await expect(page.locator('tbody[data-source="private"]')).toContainText(name);
  const csv = await downloadOf(page, page.getByRole('button', { name: 'This view as CSV' }));
  expect(csv).toContain(`'${name}`);

  await page.goto(`compare/?ids=${run.id},${RUNS[0].id}`);
  const svg = await downloadOf(page, page.getByRole('button', { name: 'Save as SVG' }).first());
  const drawn = await page.evaluate((text) => {
    const picture = new DOMParser().parseFromString(text, 'image/svg+xml');
    return {
      faults: picture.querySelectorAll('parsererror, img').length,
      text: picture.documentElement.textContent
    };
  }, svg);
  expect(drawn).toEqual({ faults: 0, text: expect.stringContaining('<img') });
});

test('a result has its figures, its raw file and a way into the explainer', async ({ page }) => {
  const { id, result } = usable[3];
  await page.goto(`result/?id=${id}`);
  await expect(figure(page, 'standing')).toBeVisible();
  await expect(figure(page, 'breakdown')).toBeVisible();
  for (const fold of ['The machine', 'What its kernel reports'])
    await page.locator('summary', { hasText: fold }).click();
  await expect(page.locator('main')).toContainText(result.machine.kernel.release);
  await expect(page.locator('main')).toContainText(
    result.machine.kernel.vulnerabilities.spectre_v2
  );
  const raw = await page.getByRole('link', { name: 'Raw file' }).evaluate((link) => link.href);
  expect((await (await page.request.get(raw)).json()).probes).toEqual(result.probes);
  await page.getByRole('link', { name: /explainer with this run/i }).click();
  await expect(page).toHaveURL(new RegExp(`machine=${id}`));
  await expect(figure(page, 'breakdown')).toContainText(formatTime(result.probes.getppid_libc.ns));
});

test('a result leads to its machine’s runs in the table', async ({ page }) => {
  const [{ on, off }] = findPairs(RUNS);
  await page.goto(`result/?id=${on.id}`);
  await page.getByRole('link', { name: 'Its other runs' }).click();
  await expect(page.locator(`tbody a[href$="${off.id}"]`)).toBeInViewport();
});

test('a link that was cut short offers the result that was meant', async ({ page }) => {
  await page.goto(`result/?id=${RUNS[0].id.slice(0, 11)}`);
  await page.getByText('Did you mean').getByRole('link').click();
  await expect(page).toHaveURL(new RegExp(RUNS[0].id));
  await open(page, '#vendor=Nobody&sort=nonsense');
  await page.getByRole('button', { name: 'Show everything' }).first().click();
  await expect(page.getByRole('table', { name: 'Results' })).toBeVisible();
});
