import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { accepted } from './support.ts';

// A real run of the first release. Never change it: links and withdrawals rest on ids like its own.
test('a file of format 1 is read for good, under the same id', () => {
  const { run, flags } = accepted(readFileSync('tests/fixtures/format-1.json'));
  expect(run.id).toBe('d48a2d75dda40a7e');
  expect(flags).toEqual([]);
});
