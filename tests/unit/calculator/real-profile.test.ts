/** The site reads what the real syscost writes. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { programFrom, programText } from '../../../src/lib/domain/program/program.ts';
import { readProgram } from '../../../src/lib/domain/program/reader.ts';
import { costsOf } from '../../../src/lib/figures/workload/costs.ts';
import { makeResult } from '../../fixtures/generate.ts';

const build = mkdtempSync(join(tmpdir(), 'syscost-profile-'));
afterAll(() => rmSync(build, { recursive: true }));
beforeAll(() => {
  execFileSync('make', ['-s', '-j4', '-C', 'native-bench', `BUILD=${build}`, 'CFLAGS=-O0']);
}, 180_000);

/** Of a program that copies this many bytes, one at a time. */
function profile(bytes, ...flags) {
  const path = join(build, 'profile.json');
  const dd = ['dd', 'if=/dev/zero', `of=${join(build, 'out')}`, 'bs=1', `count=${bytes}`];
  const args = ['profile', ...flags, '-o', path, '--', ...dd];
  const { status, stderr } = spawnSync(join(build, 'syscost'), args, { encoding: 'utf8' });
  expect(status, stderr).toBe(0);

  const text = readFileSync(path, 'utf8');
  const [file, reading] = [JSON.parse(text), readProgram(text)];
  expect(reading.problem).toBeUndefined();
  expect(reading.advice.map(([finding, cure]) => ({ finding, cure }))).toEqual(
    file.findings.map(({ finding, cure }) => ({ finding, cure: expect.stringContaining(cure) }))
  );
  expect(reading.notes).toEqual(expect.arrayContaining(file.notes));
  expect(readProgram(stderr).problem).toContain('-o FILE');

  const costs = costsOf(
    programFrom(programText(reading.program)),
    reading.time?.cpuNs,
    makeResult()
  );
  const written = file.calls.find(({ name }) => name === 'write').count;
  expect(costs.table.rows.find(([name]) => name.startsWith('write'))[1]).toBe(written);
  return { file, written, ...reading, ...costs };
}

test('a sampled profile is shown with its findings, against its CPU time', () => {
  const { file, time, rows } = profile(300_000);
  expect(time.cpuNs).toBe(file.cpu_ns);
  expect(rows[0].label).toBe('Its CPU time');
});

test('a counted profile is shown with its exact counts, and no share of CPU time', () => {
  const { written, title } = profile(2000, '--count');
  expect(written).toBeGreaterThanOrEqual(2000);
  expect(title).toMatch(/^4,\d+ calls take about [\d.]+\s[µm]s$/);
});
