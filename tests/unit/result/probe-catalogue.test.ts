import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CATALOGUE, TOGGLES } from '../../../src/lib/result/probe-catalogue.ts';

const build = mkdtempSync(join(tmpdir(), 'syscost-'));
afterAll(() => rmSync(build, { recursive: true }));

test('the benchmark and the site know the same ids', { timeout: 180_000 }, () => {
  execFileSync('make', ['-s', '-j4', '-C', 'native-bench', `BUILD=${build}`, 'CFLAGS=-O0']);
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

test('the site reads no probe or sweep by a name that the catalogue lacks', () => {
  const files = readdirSync('src', { recursive: true }).filter((f) => /\.(ts|svelte|svx)$/.test(f));
  const named = files.flatMap((file) => {
    const source = readFileSync(join('src', file), 'utf8');
    const read = source.matchAll(/(?<![/\w-])(?:probes|sweeps)\.([a-z\d_]+)\b(?!\()/g);
    const needed = source.match(/(?<=_NEEDS = \[)[^\]]*/g)?.join() ?? '';
    return [...read, ...needed.matchAll(/'(\w+)'/g)].map((match) => match[1]);
  });
  expect(named).toContain('function_call');
  expect(named.filter((id) => id !== 'length' && !CATALOGUE.has(id))).toEqual([]);
});
