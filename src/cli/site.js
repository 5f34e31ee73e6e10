import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from './fingerprint.js';
import { install } from './install.js';
import { isInRoot, root, resultsDir, scratchDir } from './places.js';
import { succeeds } from './shell.js';

export const PACKAGED_SITE = join(root, 'dist/site');

const SOURCES = ['src', 'static', 'scripts', 'native-bench', 'docs', 'results/traced'];
const RESULTS = ['measured', 'published', 'withdrawn.txt', 'front-page.txt'];
const SETTINGS = ['package-lock.json', 'svelte.config.js', 'vite.config.ts'];

/**
 * @param {string} buildDir
 * @param {string} results
 */
export function buildSite(buildDir, results) {
  install();
  console.error('Building the site…');
  const env = { ...process.env, BUILD_DIR: buildDir, RESULTS_DIR: results, BASE_PATH: '' };
  if (!succeeds('npm', ['run', '-s', 'build'], { env })) {
    throw new Error('The site did not build; the cause is above.');
  }
}

/** The folder of the built pages, built again only if something they are made from has changed. */
export function freshSite() {
  if (!isInRoot && existsSync(PACKAGED_SITE)) return PACKAGED_SITE;
  const inputs = [...SOURCES, ...SETTINGS].map((path) => join(root, path));
  const results = RESULTS.map((path) => join(resultsDir, path));
  const name = `site-${fingerprint([...inputs, ...results], process.env.REPOSITORY)}`;
  const site = join(scratchDir, name);
  if (existsSync(site)) return site;
  buildSite(site, resultsDir);
  for (const other of readdirSync(scratchDir)) {
    if (/^site-[0-9a-f]{12}$/.test(other) && other !== name) {
      rmSync(join(scratchDir, other), { recursive: true, force: true });
    }
  }
  return site;
}
