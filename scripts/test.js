// `npm test`, which must work in a fresh clone: it installs what the tests need, then runs them all.
import { install } from '../src/cli/install.js';
import { makeArguments } from '../src/cli/measure.js';
import { succeeds } from '../src/cli/shell.js';
import { findBrowser } from './browser.js';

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
