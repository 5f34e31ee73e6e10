import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CATALOGUE, TOGGLES } from '../../../src/lib/domain/result/probe-catalogue.ts';
import { accepted } from './support.ts';

const build = mkdtempSync(join(tmpdir(), 'syscost-'));
afterAll(() => rmSync(build, { recursive: true }));

beforeAll(() => {
  const flags = `CFLAGS=-O0 -I${build} -DBUILT_BY=someone -ffile-prefix-map=${build}=. -fno-common`;
  execFileSync('make', ['-s', '-j4', '-C', 'native-bench', `BUILD=${build}`, flags]);
}, 180_000);

test('the benchmark and the site know the same ids', () => {
  const [, ...rows] = execFileSync(join(build, 'syscost'), ['list'], { encoding: 'utf8' })
    .trim()
    .split('\n');
  const listed = rows.map((row) => row.split(' ')[0]);
  // Only x86-64 has every replay.
  const known = [...CATALOGUE.keys(), ...Object.keys(TOGGLES)].filter(
    (id) => process.arch === 'x64' || !id.startsWith('replay_') || listed.includes(id)
  );
  expect(listed.sort()).toEqual(known.sort());
});

test('the site reads what the benchmark writes', { timeout: 60_000 }, () => {
  const file = join(build, 'run.json');
  const options = ['--quick', '--machine-id', '0'.repeat(16), '-o', file];
  const summary = execFileSync(join(build, 'syscost'), options, { encoding: 'utf8' });
  const { result } = accepted(readFileSync(file, 'utf8')).run;
  const [, number, unit] = /One syscall costs ([\d.]+) (ns|µs)/.exec(summary);
  const printed = number * (unit === 'ns' ? 1 : 1000);
  expect(printed / result.probes.getppid_libc.ns).toBeCloseTo(1, 1);
  expect(summary).not.toMatch(/docs\/|guests\.sh|Submit page/);
  expect(result.run.cflags).toBe('-O0 -fno-common');
});

test('the site reads no probe or sweep by a name that the catalogue lacks', () => {
  const files = readdirSync('src', { recursive: true }).filter((f) => /\.(ts|svelte|svx)$/.test(f));
  const named = files.flatMap((file) => {
    const source = readFileSync(join('src', file), 'utf8');
    const read = source.matchAll(/(?<![/\w'-])(?:probes|sweeps)\.([a-z\d_]+)\b(?!\()/g);
    const needed = source.match(/(?<=_NEEDS = \[)[^\]]*/g)?.join() ?? '';
    return [...read, ...needed.matchAll(/'(\w+)'/g)].map((match) => match[1]);
  });
  expect(named).toContain('function_call');
  expect(named.filter((id) => id !== 'length' && !CATALOGUE.has(id))).toEqual([]);
});
