/** `npm run pictures`: the README's screenshot, and the card that a shared link shows. */
import { resolve } from 'node:path';
import { buildSite, launchBrowser, serveSite } from './trial-site.ts';

// The card has no number: it would outlive the result that it came from.
const CARD = `
  <div style="position: fixed; inset: 0; padding: 70px 80px; background: var(--paper)">
    <p style="margin: 0; font: 700 76px/1.05 var(--sans)">What does a system call cost?</p>
    <p style="margin: 20px 0 0; font: 36px var(--serif); color: var(--muted)">
      See where the time goes, then measure your own machine.
    </p>
    <svg viewBox="0 0 1040 330" style="margin-top: 30px; font: 600 30px var(--sans)">
      <path d="M0 165h1040" stroke="var(--neutral)" stroke-width="2" stroke-dasharray="6 10" />
      <g fill="none" stroke-width="22" stroke-linecap="round">
        <path d="M11 75h239M790 75h239" stroke="var(--code)" />
        <path d="M410 255h220" stroke="var(--kernel)" />
        <path d="M250 75c110 0 50 180 160 180M630 255c110 0 50-180 160-180" stroke="var(--crossing)" />
      </g>
      <text y="44" fill="var(--code-text)">user space</text>
      <text x="520" y="308" text-anchor="middle" fill="var(--kernel-text)">kernel mode</text>
      <text x="520" y="148" text-anchor="middle" fill="var(--crossing-text)">mode switch</text>
    </svg>
  </div>`;

const site = await serveSite(buildSite(resolve('results')));
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1200, height: 630 } });
await page.goto(site, { waitUntil: 'networkidle' });
// The fonts are optional, so only a second load is sure to use them.
await page.reload({ waitUntil: 'networkidle' });
await page.screenshot({
  fullPage: true,
  path: 'docs/screenshot.png',
  clip: { x: 0, y: 0, width: 1200, height: 760 }
});
await page.evaluate((card) => (document.body.innerHTML = card), CARD);
await page.screenshot({ path: 'static/card.png' });
await browser.close();
