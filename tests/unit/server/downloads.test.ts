import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { checksums, downloads } from '../../../src/lib/server/downloads.ts';

afterEach(() => void vi.unstubAllEnvs().useRealTimers());

const archived = () =>
  execFileSync('tar', ['-tzf', '-'], {
    input: downloads().get('syscost.tar.gz'),
    encoding: 'utf8'
  });

test('the source archive is the same on another day, and holds sources only', () => {
  const today = checksums();
  vi.setSystemTime('2040-01-01');
  expect(checksums()).toEqual(today);
  const names = archived();
  expect(names).toMatch(/^syscost-source\/LICENSE$.*^syscost-source\/Makefile$/ms);
  expect(names).not.toMatch(/\/build\/|\.(o|json)$/m);
});

test('the source archive has all that the benchmark, its tests and its guests are made from', () => {
  const needed = ['src', 'tests', 'guest', 'runtimes'].flatMap((folder) =>
    readdirSync(`native-bench/${folder}`, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\w\.\w+$/.test(name))
      .map((name) => `syscost-source/${folder}/${name}`)
  );
  expect(needed).toContain('syscost-source/guest/boot.sh');
  expect(archived().split('\n')).toEqual(expect.arrayContaining(needed));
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
