import { expect, test } from '@playwright/test';
import { toRun } from '../fixtures/generate.ts';
import { choose, downloadOf, figure, open } from './support/pages.ts';
import { RUNS } from './support/site.ts';
import { findPairs } from '../../src/lib/domain/crowd/pairs.ts';

// The hardest case: the gallery has this machine's other half, so fetching that would name it.
const [{ on, off }] = findPairs(RUNS);
const secret = structuredClone(off.result);
secret.run.duration_s += 1;
secret.submission = null;
const { id } = toRun({ ...secret, label: 'db-7' });

/** Every request's address and referrer, but for the site's own scripts, styles and pictures. */
function watchRequests(context, baseURL) {
  const requests = [];
  context.on('request', (request) => {
    const path = request.url().split('#')[0].replace(baseURL, '');
    requests.push({ method: request.method(), path, referrer: request.headers().referer ?? '' });
  });
  return requests;
}

/** The same for every visitor, whatever they hold. */
const ANYONES =
  /^(([a-z-]+\/)?(__data\.json\?x-sveltekit[\w=&-]+)?|_app\/[\w./-]+|favicon\.svg|data\/(?!results\/)[\w./-]+)$/;

test('nothing of a private run reaches a request, whatever link is followed or reloaded', async ({
  page,
  context,
  baseURL
}) => {
  const requests = watchRequests(context, baseURL);
  const telling = () =>
    requests
      .splice(0)
      .filter(
        ({ method, path, referrer }) =>
          method !== 'GET' || !ANYONES.test(path) || new URL(referrer || baseURL).search
      );
  await open(page, 'gallery/');
  await choose(page.getByLabel('Choose result files'), { 'db-7.json': secret });
  await page.getByRole('list', { name: 'Runs in this browser' }).getByRole('link').click();
  await expect(page.getByText('This run is not in the gallery')).toBeVisible();
  const raw = page.getByRole('button', { name: 'Raw file' });
  expect(await downloadOf(page, raw)).not.toContain('db-7');
  await expect(page.getByText('this machine’s other half')).toBeVisible();

  // A link to a published run is the visitor's own choice of a public page, and is not followed.
  const published = new RegExp(RUNS.map((run) => run.id).join('|'));
  const followed = new Set();
  const starts = [page.url(), `./#machine=${id}`, `compare/#ids=${id}`, 'reboot/', 'submit/'];
  for (const start of starts) {
    await page.goto('about:blank');
    await open(page, start);
    if (start === 'submit/') await page.getByRole('button', { name: /^Use the run/ }).click();
    await expect(page.locator('main')).toContainText(/db-7|is valid|Yours/);
    if (start.includes('result/')) await page.getByText('Every probe').click();
    await page.waitForLoadState('networkidle');
    const hrefs = await page.$$eval('a[href]:not([download], [rel~=external])', (links) =>
      links.map(({ href }) => href)
    );
    const ours = hrefs.filter((href) => href.startsWith(baseURL) && !published.test(href));
    // Whatever a link holds before its # is sent. Of links that differ only after it, one is followed.
    expect(ours.filter((href) => href.split('#')[0].includes('?'))).toEqual([]);
    for (const href of ours) {
      const kind = new URL(href).pathname + (href.match(/\b(id|ids|machine|probe)=/g) ?? '');
      if (followed.has(kind)) continue;
      followed.add(kind);
      await page.evaluate((href) => {
        const link = Object.assign(document.createElement('a'), { href });
        document.querySelector('main').appendChild(link).click();
      }, href);
      await page.waitForURL((url) => url.pathname === new URL(href).pathname);
      await page.reload({ waitUntil: 'networkidle' });
    }
    expect(telling(), start).toEqual([]);
  }
  expect([...followed].join()).toMatch(/gallery\/.*probe=/);

  // Nor does its id, once the run is gone; and its other half comes only when asked for.
  await open(page, `result/#id=${id}`);
  await page.getByRole('button', { name: 'Fetch it and draw the pair' }).click();
  await expect(figure(page, 'mitigations')).toContainText(/ takes \d.* instead of /);
  expect(telling().map(({ path }) => path)).toEqual([`data/results/${on.id}.json`]);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(page.getByText('There is no result')).toBeVisible();
  expect(telling()).toEqual([]);
});

test('an old link to a run that was stored before still opens, and is no one’s referrer', async ({
  page,
  context,
  baseURL
}) => {
  const stored = JSON.stringify({ ...secret, submission: { name: 'db-7', note: null } });
  await page.addInitScript(
    ([key, value]) => localStorage.setItem(key, value),
    [`syscost:private:${id}`, stored]
  );
  const requests = watchRequests(context, baseURL);
  await page.goto(`result/?id=${id}`);
  await expect(page.getByRole('heading', { name: 'db-7' })).toBeVisible();
  await page.getByRole('link', { name: 'Submit it' }).click();
  await expect(page.getByLabel('Publish its label, “db-7”')).not.toBeChecked();
  await expect(page.getByLabel('Name')).toHaveValue('');
  expect(JSON.stringify(requests.slice(1))).not.toContain(id);
});
