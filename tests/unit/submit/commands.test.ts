import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { linesFor, systemOf } from '../../../src/lib/pages/submit/commands.ts';
import { installLine } from '../../../src/lib/ui/install.ts';

test.each([
  ['Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0', 'linux'],
  ['Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15', 'macos'],
  ['Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36', 'windows'],
  ['Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36', 'server'],
  ['Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)', 'server']
])('%s is offered the line for %s', (agent, system) => expect(systemOf(agent)).toBe(system));

const IN_CONTAINER = `[ "$*" != "\${*#*seccomp=unconfined}" ] && while [ "$1" != sh ]; do shift; done && "$@"`;

/** Each does only what a line relies on. The syscost that they deliver prints its arguments. */
const PROGRAMS = {
  curl: `case "$*" in
    "-O "*) tar -czf syscost.tar.gz -C "$HOME/.." syscost-source ;;
    *"/it%27s%20%24here/syscost.tar.gz") tar -czf - -C "$HOME/.." syscost-source ;;
    "-fsSLo syscost "*-arm64) cp "$HOME/../syscost-source/build/syscost" . ;;
    *-aarch64) cat "$HOME/../syscost-source/build/syscost" ;;
  esac`,
  make: 'echo Built',
  uname: 'echo arm64',
  sysctl: 'echo "Intel(R) Core(TM) i9 @ 2.40GHz"',
  ssh: 'cd && sh -c "$2"',
  scp: 'mv "$1" "$HOME"',
  docker: IN_CONTAINER,
  podman: IN_CONTAINER,
  limactl: 'shift 2 && "$@"'
};

/** What the visitor's own folder holds after the line. */
function filesAfter(line) {
  const root = mkdtempSync(join(tmpdir(), 'line-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [bin, HOME, cwd, build] = ['bin', 'guest', 'own', 'syscost-source/build'].map((name) => {
    mkdirSync(join(root, name), { recursive: true });
    return join(root, name);
  });
  const script = (file, text) => writeFileSync(file, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  for (const [name, text] of Object.entries(PROGRAMS)) script(join(bin, name), text);
  script(join(build, 'syscost'), 'printf "%s|" "$@"');
  const env = { HOME, PATH: `${bin}:${process.env.PATH}` };
  execFileSync('sh', ['-c', line], { cwd, env, stdio: 'pipe' });
  return readdirSync(cwd, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => [name, readFileSync(join(cwd, name), 'utf8')]);
}

test.each([
  ['https://example.org', true],
  ['https://example.org', false],
  ['http://127.0.0.1:4173', false]
])('from %s, with binaries %s, the result alone comes home', (origin, hasBinaries) => {
  const setup = { downloads: `${origin}/it's $here/`, hasBinaries, visitor: 'macos' };
  const name = expect.stringMatching(/^syscost-[\d-]+\.json$/);
  expect(filesAfter(linesFor('server', setup).ssh)).toEqual([[name, '--until-quiet|20|-o|-|']]);
  for (const line of Object.values(linesFor('macos', setup))) {
    const words = '--until-quiet|20|--cpu-name|Intel(R) Core(TM) i9 @ 2.40GHz|-o|-|';
    expect(filesAfter(line)).toEqual([[name, words]]);
  }
});

test('Windows PowerShell, which mangles double quotes inside an argument, is given none', () => {
  const setup = { downloads: 'https://example.org/', hasBinaries: true, visitor: 'windows' };
  for (const line of [linesFor('windows', setup)['WSL 2'], linesFor('server', setup).ssh])
    expect(line).toMatch(/^[\w -]+ '[^'"]+' > "syscost-\$\(Get-Date [\w -]+\)\.json"$/);
});

const SITE = { downloads: "https://example.org/it's $here/", hasBinaries: true, visitor: 'linux' };

test('each line for Linux leaves the ./syscost that the other pages tell the reader to run', () => {
  for (const line of [...Object.values(linesFor('linux', SITE)), installLine(SITE.downloads)])
    expect(filesAfter(`${line} && ./syscost check >said`)).toContainEqual(['said', 'check|']);
});

test('no address has a bracket outside quotes, where Oh My Zsh would escape it', () => {
  for (const system of ['linux', 'macos', 'server'])
    for (const line of Object.values(linesFor(system, SITE)))
      expect(line.replace(/"[^"]*"|'[^']*'/g, '')).not.toMatch(/https?:\S*[()|?=&;]/);
});

test('the archive of a local site reaches a server without passing through PowerShell’s pipe', () => {
  const setup = { downloads: 'http://127.0.0.1:4173/', hasBinaries: false, visitor: 'windows' };
  const [commands] = linesFor('server', setup).ssh.split(' > "');
  expect(commands).not.toMatch(/[|"]/);
  expect(filesAfter(`${commands.replace('curl.exe', 'curl')} >said`)).toEqual([
    ['said', '--until-quiet|20|-o|-|']
  ]);
});
