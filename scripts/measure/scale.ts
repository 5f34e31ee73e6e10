/** `npm run measure:scale`: builds and uses the site with made-up results, in a temporary folder. */
import type { Browser, Locator } from '@playwright/test';
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../src/cli/shell.js';
import { resultText } from '../../src/lib/domain/result/write.ts';
import { makeRuns } from '../../tests/fixtures/generate.ts';
import { buildSite, filesUnder, launchBrowser, serveSite, temporaryFolder } from '../trial-site.ts';
import { firstLoad, heading, kilobytes, row } from './report.ts';

const COUNTS = [10, 1000, 10_000];
const TARGETS = {
  'build time': '60 s, and ten times that of 1,000',
  "the build's largest process": '2 GB',
  'built site against `results/`': '2×',
  "data for the gallery's first view": '400 KB',
  'slowest filter or sort, to paint': '100 ms',
  "the explainer's first load": 'as with ten'
};
type Figures = Record<keyof typeof TARGETS, string>;

const bytesUnder = (folder: string): number =>
  filesUnder(folder).reduce((sum, file) => sum + statSync(file).size, 0);

function generate(count: number): string {
  const resultsDir = temporaryFolder();
  cpSync('results/published', join(resultsDir, 'published'), { recursive: true });
  mkdirSync(join(resultsDir, 'measured'));
  for (const { id, result } of makeRuns(count)) {
    writeFileSync(join(resultsDir, 'measured', `${id}.json`), resultText(result));
  }
  return resultsDir;
}

/** From a click until the frame that shows its first change has been drawn. */
const msToPaint = (control: Locator): Promise<number> =>
  control.evaluate(async (element: HTMLElement) => {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const changed = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true
      })
    );
    const start = performance.now();
    element.click();
    await changed;
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  });

async function slowestChange(browser: Browser, site: string): Promise<number> {
  const page = await browser.newPage();
  await page.goto(`${site}gallery/`, { waitUntil: 'networkidle' });
  await page.locator('#explore').evaluate((heading) => heading.scrollIntoView());
  await page.locator('[data-live="true"]').waitFor();
  const times: number[] = [];
  for (const column of await page.locator('table[aria-label="Results"] thead button').all()) {
    times.push(await msToPaint(column));
  }
  for (const facet of await page.locator('search button').all()) {
    await facet.click();
    const option = page.locator('search').getByRole('group').getByRole('checkbox').first();
    times.push(await msToPaint(option), await msToPaint(option));
  }
  await page.close();
  return Math.max(...times);
}

async function measure(count: number, time: string): Promise<Figures> {
  console.error(`Building with ${count} results`);
  const resultsDir = generate(count);
  const usage = join(temporaryFolder(), 'usage');
  const buildDir = buildSite(resultsDir, [time, '-f', '%e %M', '-o', usage]);
  const [seconds = 0, kibibytes = 0] = readFileSync(usage, 'utf8').split(' ').map(Number);
  const ratio = bytesUnder(buildDir) / bytesUnder(resultsDir);

  const site = await serveSite(buildDir);
  const browser = await launchBrowser();
  const gallery = await firstLoad(browser, `${site}gallery/`);
  const explainer = await firstLoad(browser, site);
  const slowest = await slowestChange(browser, site);
  await browser.close();
  return {
    'build time': `${Math.round(seconds)} s`,
    "the build's largest process": `${((kibibytes * 1024) / 1e9).toFixed(2)} GB`,
    'built site against `results/`': `${ratio.toFixed(2)}×`,
    "data for the gallery's first view": kilobytes(gallery(/^\/data\//)),
    'slowest filter or sort, to paint': `${Math.round(slowest)} ms`,
    "the explainer's first load": kilobytes(explainer(/./))
  };
}

const time = findProgram(['time']);
if (!time) throw new Error('GNU time is missing: install it (on Debian: sudo apt install time).');
const columns: Figures[] = [];
for (const count of COUNTS) columns.push(await measure(count, time));

heading('results', ...COUNTS.map((count) => count.toLocaleString('en')), 'target at 10,000');
for (const name of Object.keys(TARGETS) as (keyof Figures)[]) {
  row(name, ...columns.map((figures) => figures[name]), TARGETS[name]);
}
