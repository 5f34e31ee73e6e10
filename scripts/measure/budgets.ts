/** `npm run measure:budgets [PAGE…]`: the weight, scores and smoothness of the site built from `results/`. */
import type { Page } from '@playwright/test';
import { median, transpose } from 'd3-array';
import { execFile } from 'node:child_process';
import { dirname, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { loadRuns } from '../../src/lib/server/store.ts';
import { findBrowser } from '../browser.js';
import { buildSite, filesUnder, launchBrowser, serveSite } from '../trial-site.ts';
import { firstLoad, heading, kilobytes, openAwake, row } from './report.ts';

// Fetched when wanted: it is larger than all the other dependencies together.
const LIGHTHOUSE = 'lighthouse@12.8.2';
const CATEGORIES = ['performance', 'accessibility'] as const;
const ROUNDS = Number(process.env.ROUNDS ?? 5);

interface Report {
  categories: Record<(typeof CATEGORIES)[number], { score: number }>;
  audits: { 'cumulative-layout-shift': { numericValue: number } };
}

async function lighthouse(address: string): Promise<number[]> {
  const flags = [
    '--quiet',
    '--output=json',
    '--no-enable-error-reporting',
    '--disable-full-page-screenshot',
    `--only-categories=${CATEGORIES}`
  ];
  // Chromium's sandbox refuses to start as root.
  const sandbox = process.getuid?.() === 0 ? ' --no-sandbox' : '';
  const { stdout } = await promisify(execFile)(
    'npx',
    ['-y', LIGHTHOUSE, address, ...flags, `--chrome-flags=--headless${sandbox}`],
    { env: { ...process.env, CHROME_PATH: await findBrowser() }, maxBuffer: 1e8 }
  );
  const { categories, audits }: Report = JSON.parse(stdout);
  return [
    ...CATEGORIES.map((name) => 100 * categories[name].score),
    audits['cumulative-layout-shift'].numericValue
  ];
}

/** Drags each slider from end to end, and returns the longest gap between two frames. */
async function longestFrame(page: Page): Promise<number> {
  let longest = 0;
  for (const slider of await page.getByRole('slider').all()) {
    await slider.hover({ position: { x: 4, y: 4 } });
    const { x = 0, y = 0, width = 0 } = (await slider.boundingBox()) ?? {};
    const frames = await slider.evaluateHandle((element) => {
      let dragging = true;
      element.addEventListener('pointerup', () => (dragging = false));
      const gap = (async () => {
        let [last, most] = [await new Promise<number>(requestAnimationFrame), 0];
        while (dragging) {
          const now = await new Promise<number>(requestAnimationFrame);
          [last, most] = [now, Math.max(most, now - last)];
        }
        return most;
      })();
      return { gap };
    });
    await page.mouse.down();
    await page.mouse.move(x + width - 4, y + 4, { steps: 40 });
    await page.mouse.up();
    longest = Math.max(longest, await frames.evaluate(({ gap }) => gap));
  }
  return longest;
}

const resultsDir = resolve(process.env.RESULTS_DIR ?? 'results');
const ids = loadRuns(resultsDir).map(({ id }) => id);
const built = buildSite(resultsDir);
const site = await serveSite(built);
const browser = await launchBrowser();

const explainer = await firstLoad(browser, site);
const dragged = await openAwake(browser, site);
heading('the explainer', 'target', 'measured');
row('JavaScript on first load, gzipped', '90 KB', kilobytes(explainer(/\.js$/)));
row('everything on first load', '250 KB', kilobytes(explainer(/./)));
row('longest frame while dragging', '50 ms', `${Math.round(await longestFrame(dragged))} ms`);
await browser.close();

const queries: Record<string, string> = {
  result: `?id=${ids[0]}`,
  compare: `?ids=${ids.slice(0, 2)}`
};
const pages = filesUnder(built)
  .filter((file) => file.endsWith('index.html'))
  .map((file) => relative(built, dirname(file)));
const wanted = process.argv.slice(2);
console.log();
heading(`median of ${ROUNDS}`, ...CATEGORIES, 'layout shift');
row('target', '95', '100', 'under 0.02');
for (const page of pages.sort()) {
  const name = page || 'explainer';
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const rounds: number[][] = [];
  while (rounds.length < ROUNDS)
    rounds.push(await lighthouse(site + (page && `${page}/`) + (queries[page] ?? '')));
  const medians = transpose<number>(rounds).map((each) => median(each) ?? NaN);
  row(name, ...medians.map((value, at) => value.toFixed(at < CATEGORIES.length ? 0 : 3)));
}
