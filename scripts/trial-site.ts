/** A throwaway build of the site, served as a static host would, for the commands that look at it. */
import { chromium, type Browser } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { findBrowser } from './browser.js';
import { serveFiles } from './file-server.ts';

const scratch = mkdtempSync(join(tmpdir(), 'syscall-site-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

export const temporaryFolder = (): string => mkdtempSync(join(scratch, 'part-'));

export const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** `wrapper` is a command to run the build under, such as `time`. */
export function buildSite(resultsDir: string, wrapper: string[] = []): string {
  const buildDir = join(temporaryFolder(), 'build');
  const [program = '', ...words] = [...wrapper, 'npm', 'run', '-s', 'build'];
  execFileSync(program, words, {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, RESULTS_DIR: resultsDir, BUILD_DIR: buildDir, BASE_PATH: '' }
  });
  return buildDir;
}

/** Serves text gzipped, as GitHub Pages does, until the process ends. Returns the address. */
export async function serveSite(buildDir: string): Promise<string> {
  for (const file of filesUnder(buildDir).filter((name) =>
    /\.(html|js|css|json|svg|wasm)$/.test(name)
  )) {
    writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  }
  const server = (await serveFiles(buildDir, '', 0)).unref();
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export const launchBrowser = async (): Promise<Browser> =>
  chromium.launch({ executablePath: await findBrowser() });
