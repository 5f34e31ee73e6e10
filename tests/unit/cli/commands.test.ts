import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { makeRun } from '../../fixtures/generate.ts';

const run = makeRun();
let cwd;
beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), 'with space '));
  writeFileSync(join(cwd, 'good.json'), JSON.stringify(run.result));
  writeFileSync(join(cwd, 'bad.json'), JSON.stringify({ ...run.result, method: 0 }));
});
afterEach(() => rmSync(cwd, { recursive: true }));

/** Through npm, from another folder, as a user would. */
const npm = (script, args, input = undefined) =>
  spawnSync('npm', ['--prefix', process.cwd(), 'run', '-s', script, '--', ...args], {
    cwd,
    input,
    encoding: 'utf8',
    env: { ...process.env, RESULTS_DIR: 'mine' }
  });
const results = (...args) => npm('results', args);

test('checking a folder that is not there fails', () => {
  expect(results('check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no such folder')
  });
});

test('add stores the good files and names the bad, and withdraw bars a run', () => {
  const added = results('add', 'bad.json', 'absent.json', 'good.json', 'good.json');
  expect(added.status).toBe(1);
  expect(added.stderr).toMatch(
    /^bad\.json: method: must be .*\nabsent\.json: There is no such file/
  );
  expect(added.stdout).toMatch(/stored as .*\n.*already stored/);
  expect(readdirSync(join(cwd, 'mine/measured'))).toEqual([`${run.id}.json`]);
  expect(results('check')).toMatchObject({ status: 0, stdout: expect.stringContaining('1 valid') });

  expect(results('withdraw', run.id).status).toBe(0);
  expect(readdirSync(join(cwd, 'mine/measured'))).toEqual([]);
  expect(results('check', 'good.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('withdrawn')
  });
});

test('describe reads a result, and a machine’s facts from a pipe', () => {
  const { ns, cycles } = run.result.probes.getppid_libc;
  expect(JSON.parse(results('describe', 'good.json').stdout)).toMatchObject({
    mitigations: 'default',
    syscall: { ns, cycles }
  });
  const facts = JSON.stringify({
    format: 1,
    machine: { arch: 'riscv64', cpu: {}, kernel: {}, environment: {} }
  });
  expect(JSON.parse(npm('results', ['describe', '-'], facts).stdout)).toMatchObject({
    arch: 'riscv64',
    mitigations: 'unknown'
  });
});

test('calls reads counts saved by PowerShell', () => {
  const text = '\ufeff@[tracepoint:syscalls:sys_enter_read]: 12\r\n';
  writeFileSync(join(cwd, 'counts.txt'), Buffer.from(text, 'utf16le'));
  expect(JSON.parse(results('calls', 'counts.txt').stdout).calls).toEqual([
    { name: 'read', count: 12 }
  ]);
});

test('a mistyped command or flag gets the usage', () => {
  expect(results('chek')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no command “chek”[^]*Usage/)
  });
  expect(npm('start', ['--prot', '1'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/--prot[^]*Usage/)
  });
});

test('a port in use is reported before anything is measured', async () => {
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const started = npm('start', ['--port', String(taken.address().port)]);
  taken.close();
  expect(started).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('is in use')
  });
});
