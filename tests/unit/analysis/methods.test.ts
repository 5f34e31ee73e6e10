import { expect, test } from 'vitest';
import { comparableAcrossMethods } from '../../../src/lib/domain/result/methods.ts';

test.each([
  ['getppid_libc', [1, 2], true],
  ['copy_file', [2, 1, 2], true],
  ['getppid_inline', [2, 1], false],
  ['getppid_inline', [2, 2], true],
  ['getppid_libc', [2, 99], false],
  ['getppid_libc', [99, 99], true]
])('%s under methods %j is comparable: %s', (id, methods, comparable) => {
  expect(comparableAcrossMethods(id, methods)).toBe(comparable);
});
