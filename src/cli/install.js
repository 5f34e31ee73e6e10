import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './places.js';
import { succeeds } from './shell.js';

/** @param {string} folder */
export function manifestOf(folder) {
  const file = join(folder, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** Every version is pinned, and npm writes its own lock file last. */
function isInstalled() {
  const modules = join(root, 'node_modules');
  return (
    existsSync(join(modules, '.package-lock.json')) &&
    Object.entries(manifestOf(root).devDependencies).every(
      ([name, version]) => manifestOf(join(modules, name)).version === version
    )
  );
}

export function install() {
  if (isInstalled()) return;
  console.error('Installing the packages that build the site…');
  // An npm that started us passes its own settings down, such as --global and --dry-run.
  const inherited = ['--global=false', '--location=project', '--dry-run=false', '--prefix=.'];
  const quietly = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  if (!succeeds('npm', ['ci', '--include=dev', ...inherited, ...quietly])) {
    throw new Error('npm ci failed; the cause is above.');
  }
}
