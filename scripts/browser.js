// Finds a Chromium for Playwright to drive, installing one if it must.
import { findProgram, isExecutable, succeeds } from '../src/cli/shell.js';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

async function playwrightsBrowser() {
  const { chromium } = await import('@playwright/test');
  const browser = chromium.executablePath();
  if (isExecutable(browser)) return browser;
  console.log('No Chromium found; asking Playwright for one…');
  const download = ['node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium'];
  return succeeds(process.execPath, download, { timeout: 300_000 }) ? browser : undefined;
}

function debiansBrowser() {
  if (process.getuid?.() !== 0 || !findProgram(['apt-get'])) return undefined;
  console.log("Installing Debian's Chromium…");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  succeeds('apt-get', ['update', '-qq'], { env });
  succeeds('apt-get', ['install', '-qqy', '--no-install-recommends', 'chromium'], { env });
  return findProgram(BROWSERS);
}

/** A browser on PATH may be only a stub, as Ubuntu's is without snap. */
const starts = (/** @type {string} */ browser) =>
  succeeds(browser, ['--version'], { stdio: 'ignore' });

export async function findBrowser() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !isExecutable(chosen)) throw new Error(`CHROME_PATH, ${chosen}, is not a program.`);
  const installed = BROWSERS.flatMap((name) => findProgram([name]) ?? []).find(starts);
  const browser = chosen || installed || (await playwrightsBrowser()) || debiansBrowser();
  if (browser) return browser;
  throw new Error(
    'This needs Chromium or Chrome. Install one (on Debian: sudo apt install chromium), or set CHROME_PATH to it.'
  );
}
