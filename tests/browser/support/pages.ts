import { expect } from '@playwright/test';
import { RUNS } from './site.ts';

/** Hands files to a file input: a result as JSON, or text as it is. */
export const choose = (input, files) =>
  input.setInputFiles(
    Object.entries(files).map(([name, value]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(
        Buffer.isBuffer(value) || typeof value === 'string' ? value : JSON.stringify(value)
      )
    }))
  );

export const figure = (page, name) => page.locator(`[data-figure="${name}"]`).first();

/** Moves as a reader does, once SvelteKit is there to hear it, and waits for all that was put off. */
export async function wake(page) {
  await page.locator('#svelte-announcer').waitFor({ state: 'attached' });
  await page.keyboard.press('Shift');
  await expect(page.locator('[data-asleep]')).toHaveCount(0);
}

/** Opens the explainer, and waits until every chapter's script has taken over. */
export async function openExplainer(page, address = './') {
  await page.goto(address);
  await wake(page);
}

export const PAGES = {
  explainer: './',
  prices: 'prices/',
  gallery: 'gallery/',
  result: `result/?id=${RUNS[0].id}`,
  compare: `compare/?ids=${RUNS[0].id},${RUNS[9].id}`,
  traces: 'traces/',
  submit: 'submit/',
  reboot: 'reboot/',
  myths: 'myths/',
  teach: 'teach/',
  solutions: 'teach/solutions/',
  deeper: 'deeper/',
  batching: 'batching/',
  'after-effects': 'after-effects/',
  sampling: 'sampling/',
  scripting: 'scripting/',
  browser: 'browser/',
  method: 'method/'
};

export async function open(page, address) {
  await (address === './' ? openExplainer(page) : page.goto(address));
  await page.waitForLoadState('networkidle');
  await wake(page);
}

/** Collects what a page throws, and what it logs as an error, such as a blocked script. */
export function watchErrors(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return errors;
}

export async function downloadOf(page, control) {
  const download = page.waitForEvent('download');
  await control.click();
  const stream = await (await download).createReadStream();
  return Buffer.concat(await stream.toArray()).toString();
}
