/** `npm run measure:frames [-- ADDRESS]`: plays each moving figure on a slowed CPU, and counts frames. */
import type { Locator } from '@playwright/test';
import { max, mean, pairs } from 'd3-array';
import { resolve } from 'node:path';
import { buildSite, launchBrowser, serveSite } from '../trial-site.ts';
import { heading, openAwake, row } from './report.ts';

const CPU_SLOWDOWN = 4;
const LONGEST_MS = 6000;
/** One and a half frames at 60 a second. */
const LATE_MS = 25;

/** Presses a figure's last play button, and returns the time of each frame while it plays. */
const framesOf = (figure: Locator): Promise<number[]> =>
  figure
    .locator('[data-play]')
    .last()
    .evaluate(async (button: HTMLElement, longest) => {
      button.click();
      const times = [await new Promise<number>(requestAnimationFrame)];
      const end = performance.now() + longest;
      while (button.dataset.play === 'playing' && performance.now() < end)
        times.push(await new Promise<number>(requestAnimationFrame));
      if (button.dataset.play === 'playing') button.click();
      return times;
    }, LONGEST_MS);

const site =
  process.argv[2] ?? (await serveSite(buildSite(resolve(process.env.RESULTS_DIR ?? 'results'))));
const browser = await launchBrowser();
const page = await openAwake(browser, site);
const session = await page.context().newCDPSession(page);
await session.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });

heading(`CPU ${CPU_SLOWDOWN}× slower`, 'frames a second', 'late frames', 'longest frame');
row('target', '60', '', '');
for (const figure of await page.locator('figure:has([data-play])').all()) {
  await figure.scrollIntoViewIfNeeded();
  await page.waitForTimeout(1000);
  const gaps = pairs(await framesOf(figure), (earlier, later) => later - earlier);
  row(
    String(await figure.getAttribute('data-figure')),
    (1000 / (mean(gaps) ?? NaN)).toFixed(1),
    `${gaps.filter((gap) => gap > LATE_MS).length} of ${gaps.length}`,
    `${max(gaps)?.toFixed(0)} ms`
  );
}
await browser.close();
