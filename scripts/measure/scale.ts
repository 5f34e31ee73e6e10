/** `npm run measure:scale`: builds and uses the site with made-up results, in a temporary folder. */
import type { Locator } from '@playwright/test';
import { median } from 'd3-array';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../src/cli/shell.js';
import { resultText } from '../../src/lib/domain/result/write.ts';
import { makeRuns } from '../../tests/fixtures/generate.ts';
import { buildSite, launchBrowser, serveSite, temporaryFolder } from '../trial-site.ts';
import { heading, row } from './report.ts';

const REPEATS = 5;
const CPU_SLOWDOWN = 4;

const time = findProgram(['time']);
if (!time) throw new Error('GNU time is missing: install it (on Debian: sudo apt install time).');

function build(count: number) {
  console.error(`Building with ${count} results`);
  const resultsDir = temporaryFolder();
  cpSync('results/published', join(resultsDir, 'published'), { recursive: true });
  mkdirSync(join(resultsDir, 'measured'));
  for (const { id, result } of makeRuns(count))
    writeFileSync(join(resultsDir, 'measured', `${id}.json`), resultText(result));
  const usage = join(temporaryFolder(), 'usage');
  const buildDir = buildSite(resultsDir, [time as string, '-f', '%e %M', '-o', usage]);
  const [seconds = 0, kibibytes = 0] = readFileSync(usage, 'utf8').split(' ').map(Number);
  return { buildDir, seconds, gigabytes: (kibibytes * 1024) / 1e9 };
}

/** From a click, or a new value, until the frame that shows the answer has been drawn. */
const msToAnswer = (control: Locator, value?: string): Promise<number> =>
  control.evaluate(async (element: HTMLInputElement, value) => {
    await new Promise((resolve) => setTimeout(resolve, 300));
    const answered = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.querySelector('main') as Node, {
        subtree: true,
        childList: true,
        characterData: true
      })
    );
    const start = performance.now();
    if (value === undefined) element.click();
    else {
      element.value = value;
      for (const type of ['input', 'change'])
        element.dispatchEvent(new Event(type, { bubbles: true }));
    }
    await answered;
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, value);

const [few, many] = [build(1000), build(10_000)];
const browser = await launchBrowser();
const page = await browser.newPage();
await page.goto(`${await serveSite(many.buildDir)}gallery/`, { waitUntil: 'networkidle' });
const session = await page.context().newCDPSession(page);
await session.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });

/** Each is set, and then set back. The slower of the two counts. */
const CONTROLS: Record<string, [control: Locator, there?: string, back?: string]> = {
  'search for a product': [page.getByRole('searchbox'), '7950X', ''],
  'search for a word': [page.getByRole('searchbox'), 'intel', ''],
  'cited figures': [page.getByLabel('Add cited figures')],
  'another probe': [page.getByLabel('Cost of'), 'stat', 'getppid_libc'],
  'another unit': [page.getByRole('radio', { checked: false })],
  'a filter': [page.getByLabel('Vendor'), 'AMD', ''],
  'sort by machine': [page.getByRole('button', { name: 'Machine' })],
  'sort by kernel': [page.getByRole('button', { name: 'Kernel' })]
};

heading('with 10,000 results', 'figure', 'target');
const times = `${many.seconds.toFixed(0)} s, against ${few.seconds.toFixed(0)} s for 1,000`;
row('build time', `${times}: ${(many.seconds / few.seconds).toFixed(1)}×`, '10×');
const memory = `${many.gigabytes.toFixed(2)} GB, against ${few.gigabytes.toFixed(2)} GB`;
row("the build's largest process", memory, '');
for (const [name, [control, there, back]] of Object.entries(CONTROLS)) {
  const each: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++)
    each.push(Math.max(await msToAnswer(control, there), await msToAnswer(control, back)));
  row(`${name}, CPU ${CPU_SLOWDOWN}× slower`, `${median(each)?.toFixed(0)} ms`, '200 ms');
}
await browser.close();
