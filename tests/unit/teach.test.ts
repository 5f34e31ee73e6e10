import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'lab-'));
afterAll(() => rmSync(folder, { recursive: true }));

const code = (name) => readFileSync(`src/lib/pages/teach/code/${name}`, 'utf8');
const solved = (name) => code(`${name}.c`).replace(/.*YOUR TURN.*\n/, code(`${name}-answer.txt`));

function output(source) {
  const program = join(folder, 'program');
  execFileSync('cc', ['-O2', '-Wall', '-Wextra', '-Werror', '-x', 'c', '-', '-o', program], {
    input: source
  });
  return execFileSync(program, { encoding: 'utf8' });
}

test.runIf(process.platform === 'linux').each([
  ['loop.c', readFileSync('src/lib/figures/loop.c', 'utf8'), /^[\d.]+ ns a call\n$/],
  ['switch.c', code('switch.c'), /^\d+ ns a round trip\n$/],
  ['switch.c, solved', solved('switch'), /round trip\n-?\d+ ns a switch\n$/],
  ['refill.c, solved', solved('refill'), /^( *\d+ bytes: \d+ ns a walk\n){7}$/],
  ['refill.c', code('refill.c'), /262144 bytes: \d+ ns a walk\n$/],
  ['logger.c', code('logger.c'), /^4400000 bytes in [\d.]+ ms/],
  ['logger.c, solved', solved('logger'), /^4400000 bytes in [\d.]+ ms/]
])('the lab’s %s compiles cleanly and runs', (_, source, expected) => {
  expect(output(source)).toMatch(expected);
});

test.each(['teach/Lab', 'teach/Solutions', 'myths/Myths'])(
  '%s runs the benchmark as ./syscost, where the install line leaves it',
  (page) => {
    expect(readFileSync(`src/lib/pages/${page}.svx`, 'utf8')).not.toMatch(/[`"]syscost [a-z-]/);
  }
);
