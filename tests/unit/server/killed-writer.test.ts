import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadRuns, storeRun } from '../../../src/lib/server/store.ts';
import { makeRun } from '../../fixtures/generate.ts';

const DIE_HALFWAY = `
  import fs from 'node:fs';
  import { syncBuiltinESMExports } from 'node:module';
  import { storeRun } from './src/lib/server/store.ts';
  import { makeRun } from './tests/fixtures/generate.ts';

  const write = fs.writeFileSync;
  fs.writeFileSync = (file, text) => {
    write(file, text.slice(0, text.length / 2));
    process.kill(process.pid, 'SIGKILL');
  };
  syncBuiltinESMExports();
  storeRun(process.argv[1], makeRun());
`;

test('a kill in mid-write leaves the results valid, and the run can be sent again', () => {
  const results = mkdtempSync(join(tmpdir(), 'killed-'));
  onTestFinished(() => rmSync(results, { recursive: true }));
  const args = ['--import', 'tsx', '--input-type=module', '-e', DIE_HALFWAY, results];
  expect(spawnSync(process.execPath, args).signal).toBe('SIGKILL');
  expect(readdirSync(join(results, 'measured'))).toHaveLength(1);
  expect(loadRuns(results)).toEqual([]);
  expect(storeRun(results, makeRun())).toBe('stored');
});
