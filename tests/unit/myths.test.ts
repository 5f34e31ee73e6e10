import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { CHECKS, SITE } from '../../src/lib/pages/myths/checks.ts';

test.each(Object.entries(CHECKS))('%s names no file that the reader lacks', (_, command) => {
  const relative = command.match(/(?<=^|\s)[\w.-]+\/[\w./-]+/g) ?? [];
  expect(relative.filter((path) => !command.includes(`-o ${path.slice(2)} && ${path}`))).toEqual(
    []
  );
});

test.runIf(process.platform === 'linux')(
  'the seccomp command times filters of four lengths',
  () => {
    const cwd = mkdtempSync(`${tmpdir()}/myth-`);
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const command = CHECKS['seccomp-per-rule'].replace(SITE, pathToFileURL('static/').href);
    const rows = execFileSync('sh', ['-c', command], { cwd, encoding: 'utf8' }).matchAll(
      /^ *(\d+) +\d+ ns +\d+ ns$/gm
    );
    expect([...rows].map(([, rules]) => Number(rules))).toEqual([1, 10, 100, 1000]);
  }
);
