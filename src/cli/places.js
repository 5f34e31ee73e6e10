// The .js files in this folder run before anything is installed, so they use Node alone.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout, or the installed package. */
export const root = resolve(fileURLToPath(new URL('../..', import.meta.url)));

/** The package ships built, without the sources. */
export const isPackage = !existsSync(join(root, 'src/lib'));

/** npm runs scripts from the root; the installed command runs wherever the user is. */
export const isInRoot = process.cwd() === root;

/** Where the user typed the command, which is where their relative paths start. */
export const userDir = (isInRoot && process.env.INIT_CWD) || process.cwd();

export const resultsDir = process.env.RESULTS_DIR
  ? resolve(userDir, process.env.RESULTS_DIR)
  : resolve('results');

/** The gallery that came with the package: shown beside the user's results, and never written. */
export const bundledResultsDir = isInRoot ? null : join(root, 'results');

/** Runs that were not submitted, and whatever can be built again. */
export const scratchDir = resolve('.syscost');
