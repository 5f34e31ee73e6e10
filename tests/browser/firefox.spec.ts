// Playwright drives only its own build of Firefox, so Puppeteer drives the one that people have.
import { userInfo } from 'node:os';
import { test as base, expect } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import puppeteer from 'puppeteer-core';
import { findProgram } from '../../src/cli/shell.js';
import { makeResult } from '../fixtures/generate.ts';
import { PAGES } from './support/pages.ts';

const executablePath = process.env.FIREFOX_PATH || findProgram(['firefox-esr']);

const test = base.extend({
  async firefox({ baseURL }, use) {
    // Firefox refuses to start as root in another user's home, which is what GitHub's containers have.
    const env = { ...process.env, HOME: userInfo().homedir };
    const browser = await puppeteer.launch({ browser: 'firefox', executablePath, env });
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(`${page.url()}: ${error.message}`));
    await page.setViewport({ width: 360, height: 740 });
    const text = (selector) => page.$eval(selector, (found) => found.innerText);
    async function open(address) {
      await page.goto(baseURL + address);
      const asleep = async () => {
        await page.keyboard.press('Shift');
        return (await page.$$('[data-asleep]')).length;
      };
      await expect.poll(asleep, address).toBe(0);
    }
    await use({ page, open, text });
    await browser.close();
    expect(errors).toEqual([]);
  }
});

test.skip(!executablePath, 'Install firefox-esr, or set FIREFOX_PATH.');

test('in Firefox, every page fits 360 px', async ({ firefox: { page, open } }) => {
  for (const address of Object.values(PAGES)) {
    await open(address);
    await page.waitForSelector('h1');
    const excess = await page.$eval('html', (html) => html.scrollWidth - html.clientWidth);
    expect(excess, address).toBe(0);
  }
});

test('in Firefox, a call is walked, a file is read and the lab runs', async ({
  firefox: { page, open, text }
}) => {
  await open('#steps&steps.by=instruction');
  const slider = '[data-figure="steps"] [role="slider"]';
  const place = () => page.$eval(slider, (input) => input.ariaValueText);
  await (await page.waitForSelector(slider)).focus();
  const first = await place();
  await page.keyboard.press('ArrowRight');
  await expect.poll(place).not.toBe(first);

  const file = test.info().outputPath('mine.json');
  writeFileSync(file, JSON.stringify(makeResult({ seed: 601, ns: 321 })));
  await (await page.$('input[type="file"]')).uploadFile(file);
  await expect.poll(() => text('[data-headline]')).toMatch(/321\sns/);

  await open('browser/');
  await page.locator('[data-figure="boundary-lab"] ::-p-text(Time them here)').click();
  await expect
    .poll(() => text('[data-figure="boundary-lab"] [role="status"]'), { timeout: 60_000 })
    .toBe('Finished.');
});
