import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fingerprint } from './fingerprint.js';
import { isInRoot, root, scratchDir } from './places.js';
import { findProgram, succeeds } from './shell.js';

/** How much longer a disturbed run may go on. Its result is shown even if that is not enough. */
const PATIENCE_S = '15';

/** An installed package is never written to, so its benchmark is built from a copy. */
function sourceToBuild() {
  const source = join(root, 'native-bench');
  if (isInRoot) return source;
  const copy = join(scratchDir, `native-bench-${fingerprint([source])}`);
  cpSync(source, copy, { recursive: true, force: false });
  return copy;
}

/** What make needs to be told to build the benchmark here. Throws if it cannot be built. */
export function makeArguments() {
  if (process.platform !== 'linux') throw new Error('the benchmark runs only on Linux.');
  const compiler = process.env.CC || findProgram(['cc', 'gcc', 'clang']);
  if (!compiler || !findProgram(['make'])) {
    throw new Error(
      'the benchmark needs a C compiler and make (on Debian or Ubuntu: apt install gcc make libc6-dev).'
    );
  }
  return ['-s', `-j${availableParallelism()}`, `CC=${compiler}`];
}

/** @param {boolean} full */
function runBenchmark(full) {
  const make = makeArguments();
  mkdirSync(scratchDir, { recursive: true });
  writeFileSync(join(scratchDir, '.gitignore'), '*\n');
  const source = sourceToBuild();
  if (!succeeds('make', make, { cwd: source, stdio: ['ignore', 'ignore', 'inherit'] })) {
    throw new Error('the C compiler could not build the benchmark; the cause is above.');
  }
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  const file = join(scratchDir, `syscost-${time}.json`);
  const args = ['run', ...(full ? [] : ['--quick']), '--until-quiet', PATIENCE_S, '-o', file];
  succeeds(join(source, 'build/syscost'), args, { stdio: 'inherit' });
  if (!existsSync(file)) throw new Error('the benchmark wrote no result; the cause is above.');
  return file;
}

/**
 * Measures this machine, and returns the result's file. The site is served whatever happens here.
 * @param {boolean} full
 */
export function measure(full) {
  try {
    return runBenchmark(full);
  } catch (error) {
    console.log(`This machine was not measured: ${/** @type {Error} */ (error).message}`);
    return null;
  }
}
