/** `npm run build`: the site is made beside BUILD_DIR, and replaces the old one only when whole. */
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { liveData } from '../src/lib/server/live-data.ts';
import { strayPin } from '../src/lib/server/pin.ts';
import type { SiteData } from '../src/lib/server/site-data.ts';
import { traceData } from '../src/lib/server/traces.ts';
import { readOrigin, readRepository } from './settings.ts';

const root = fileURLToPath(new URL('..', import.meta.url));

function refuseToReplaceOtherFiles(buildDir: string) {
  const names = existsSync(buildDir) ? readdirSync(buildDir) : [];
  if (names.length > 0 && !names.includes('_app')) {
    throw new Error(`${buildDir} holds files that are not a built site. Choose another BUILD_DIR.`);
  }
}

function writeData(data: SiteData, dataDir: string) {
  for (const address of data.addresses) {
    const file = join(dataDir, address);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, data.answer(address)?.body ?? '');
  }
}

function buildPages(pagesDir: string, dataDir: string) {
  const vite = join(root, 'node_modules/vite/bin/vite.js');
  const { status } = spawnSync(process.execPath, [vite, 'build', '--logLevel', 'warn'], {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production', BUILD_DIR: pagesDir, SITE_DATA_DIR: dataDir }
  });
  if (status !== 0) throw new Error('The pages did not build; the cause is above.');
}

function build(resultsDir: string, buildDir: string) {
  readRepository();
  readOrigin();
  refuseToReplaceOtherFiles(buildDir);
  const { runs, ...data } = liveData([resultsDir])();
  const warning = strayPin(resultsDir, runs);
  if (warning) console.warn(warning);

  mkdirSync(dirname(buildDir), { recursive: true });
  const staging = mkdtempSync(join(dirname(buildDir), '.building-'));
  const [pagesDir, dataDir] = [join(staging, 'pages'), join(staging, 'data')];
  try {
    writeData(data, dataDir);
    writeData(traceData(join(root, 'results/traced')), dataDir);
    buildPages(pagesDir, dataDir);
    renameSync(dataDir, join(pagesDir, 'data'));
    rmSync(buildDir, { recursive: true, force: true });
    renameSync(pagesDir, buildDir);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  console.log(`Built ${buildDir} from ${runs.length} ${runs.length === 1 ? 'result' : 'results'}.`);
}

/** npm runs scripts from the project's root, but a path is meant from where it was typed. */
function folderIn(variable: string, fallback: string): string {
  const path = process.env[variable];
  return path ? resolve(process.env.INIT_CWD ?? '', path) : join(root, fallback);
}

try {
  build(folderIn('RESULTS_DIR', 'results'), folderIn('BUILD_DIR', 'build'));
} catch (error) {
  console.error(`Not built. ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
