// `npm test`, which must work in a fresh clone: it installs what the tests need, then runs them all.
import { install } from '../src/cli/install.js';
import { makeArguments } from '../src/cli/measure.js';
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

async function findBrowser() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !isExecutable(chosen)) throw new Error(`CHROME_PATH, ${chosen}, is not a program.`);
  const installed = BROWSERS.flatMap((name) => findProgram([name]) ?? []).find(starts);
  const browser = chosen || installed || (await playwrightsBrowser()) || debiansBrowser();
  if (browser) return browser;
  throw new Error(
    'The browser tests need Chromium or Chrome. Install one (on Debian: sudo apt install chromium), or set CHROME_PATH to it.'
  );
}

/** @type {import('node:child_process').SpawnSyncOptions} */
const shown = { stdio: 'inherit' };

/** @type {Record<string, () => boolean | Promise<boolean>>} */
const SUITES = {
  C: () => succeeds('make', [...makeArguments(), '-C', 'native-bench', 'test'], shown),
  unit() {
    install();
    return succeeds('npm', ['run', '-s', 'test:unit'], shown);
  },
  async browser() {
    install();
    const env = { ...process.env, CHROME_PATH: await findBrowser() };
    return succeeds('npm', ['run', '-s', 'test:browser'], { ...shown, env });
  }
};

const failed = [];
for (const [name, suite] of Object.entries(SUITES)) {
  console.log(`\nRunning the ${name} tests`);
  try {
    if (!(await suite())) failed.push(name);
  } catch (error) {
    console.error(`The ${name} tests did not run: ${/** @type {Error} */ (error).message}`);
    failed.push(name);
  }
}
console.log(failed.length > 0 ? `\nFailed: ${failed.join(', ')}.` : '\nAll tests passed.');
process.exitCode = failed.length > 0 ? 1 : 0;
