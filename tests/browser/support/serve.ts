/** Builds the tests' site and serves it, on the port given, until Playwright stops it. */
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { serveFiles } from '../../../scripts/file-server.ts';
import { storeRun } from '../../../src/lib/server/store.ts';
import { BASE_PATH, BUILD_DIR, REPOSITORY, RUNS } from './site.ts';

const RESULTS_DIR = resolve('.syscost/test-site/results');

rmSync(RESULTS_DIR, { recursive: true, force: true });
cpSync('results/published', `${RESULTS_DIR}/published`, { recursive: true });
for (const run of RUNS) await storeRun(RESULTS_DIR, run);

execFileSync('npm', ['run', '-s', 'build'], {
  stdio: 'inherit',
  env: { ...process.env, RESULTS_DIR, BUILD_DIR, BASE_PATH, REPOSITORY }
});
await serveFiles(BUILD_DIR, BASE_PATH, Number(process.argv[2]));
