import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { checksums, downloads } from '../../../src/lib/server/downloads.ts';

afterEach(() => void vi.unstubAllEnvs().useRealTimers());

test('the source archive is the same on another day, and holds sources only', () => {
  const today = checksums();
  vi.setSystemTime('2040-01-01');
  expect(checksums()).toEqual(today);
  const input = downloads().get('syscost.tar.gz');
  const names = execFileSync('tar', ['-tzf', '-'], { input, encoding: 'utf8' });
  expect(names).toMatch(/^syscost-source\/LICENSE$.*^syscost-source\/Makefile$/ms);
  expect(names).not.toMatch(/\/build\/|\.(o|json)$/m);
});

test('only the binaries that exist are offered', () => {
  const folder = mkdtempSync(join(tmpdir(), 'binaries-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  vi.stubEnv('BINARIES_DIR', folder);
  expect(checksums).toThrow(/BINARIES_DIR holds neither/);
  writeFileSync(join(folder, 'syscost-aarch64'), 'abc');
  expect([...downloads().keys()]).toEqual(['syscost.tar.gz', 'syscost-aarch64', 'sha256sums.txt']);
  expect(String(downloads().get('sha256sums.txt'))).toContain(
    'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  syscost-aarch64\n'
  );
});
