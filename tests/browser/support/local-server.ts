/** Gives a test the server of `npm start`, on a free port, with results of its own. */
import { test as base } from '@playwright/test';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startServer } from '../../../src/lib/server/local-server.ts';
import { BUILD_DIR } from './site.ts';

export const test = base.extend({
  /** The run that the server has just measured. */
  ownRun: [null, { option: true }],

  // eslint-disable-next-line no-empty-pattern
  async folder({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'submit-'));
    await use(folder);
    rmSync(folder, { recursive: true });
  },

  async local({ folder, ownRun }, use) {
    const resultsDir = join(folder, 'results');
    const { server, address } = await startServer({
      port: 0,
      siteDir: BUILD_DIR,
      resultsDir,
      run: ownRun
    });
    await use({ address, resultsDir });
    server.close().closeAllConnections();
  },

  /** Runs a line as pasted into a terminal, in the test's folder. */
  async shell({ folder }, use) {
    const env = { ...process.env, XDG_STATE_HOME: folder, no_proxy: '127.0.0.1' };
    await use((line) => promisify(execFile)('sh', ['-c', line], { cwd: folder, env }));
  }
});
