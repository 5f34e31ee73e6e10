import { expect, test } from 'vitest';
import { CHECKS } from '../../src/lib/pages/myths/checks.ts';

test.each(Object.entries(CHECKS))('%s names no file that the reader lacks', (_, command) => {
  const relative = command.match(/(?<=^|\s)[\w.-]+\/[\w./-]+/g) ?? [];
  const unpacked = /syscost\.tar\.gz' \| tar .* make -sC syscost-source /.test(command);
  expect(relative.filter((path) => !(unpacked && path.startsWith('syscost-source/')))).toEqual([]);
});
