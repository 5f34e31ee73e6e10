import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { breakdown } from '../../../src/lib/domain/cost/breakdown.ts';
import { toggles } from '../../../src/lib/domain/cost/toggles.ts';
import { partCosts } from '../../../src/lib/figures/breakdown/breakdown-findings.ts';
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

test('a name means the same number in the terminal as on the site', { timeout: 60_000 }, () => {
  const file = join(build, 'run.json');
  const options = ['--quick', '--machine-id', '0'.repeat(16), '-o', file];
  const summary = execFileSync(join(build, 'syscost'), options, { encoding: 'utf8' });
  const { result } = accepted(readFileSync(file, 'utf8')).run;
  const parts = breakdown(result);
  const drawn = partCosts(parts, 'cycles').map((cost, at) => [
    parts[at].name,
    Number(cost.replace(/[^\d.]/g, ''))
  ]);
  const printed = [
    ...summary.matchAll(/^ {2}(.*(?:way|handler|libc overhead).*?) +([\d.]+) cycles$/gm)
  ];
  expect(printed.map(([, name, cost]) => [name, Number(cost)])).toEqual(
    ['dispatch and handler', 'libc overhead'].every((name) =>
      parts.some((part) => part.name === name)
    )
      ? drawn
      : []
  );
  for (const { label, ns, insideNoise } of toggles(result)) {
    const [, added] = summary.match(new RegExp(`toggle: ${label} +(no change|\\S+)`));
    if (!insideNoise && added !== 'no change')
      expect(Math.abs(added - ns)).toBeLessThan(0.1 + Math.abs(ns) / 1e3);
  }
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
