import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { findDefinitions } from '../../../scripts/trace/definitions.ts';
import { newestPackage } from '../../../scripts/trace/kernels.ts';
import { readSymbols } from '../../../scripts/trace/symbols.ts';

test('the newest signed cloud image of a series is chosen', () => {
  const names = [
    ...['6.1.0-9', '6.1.0-59', '6.12.9+deb12', '6.1', '7.2.13+deb14'].map(
      (v) => `linux-image-${v}-cloud-amd64`
    ),
    'linux-image-6.1.0-60-cloud-amd64-dbg',
    'linux-binary-7.2.13+deb14-cloud-amd64'
  ];
  expect(newestPackage(names, '6.1', 'amd64')).toBe('linux-image-6.1.0-59-cloud-amd64');
  expect(newestPackage(names, '7.2', 'amd64')).toBe('linux-binary-7.2.13+deb14-cloud-amd64');
  expect(newestPackage(names, '5.10', 'amd64')).toBeUndefined();
});

test('an address gets its function’s plainest name, and none far from any', () => {
  const { placeOf } = readSymbols(
    '1000 T __entry_text_start\n1000 T __copy\n1000 T copy\n1010 d table'
  );
  expect(placeOf(0x1014n)).toEqual({ function: 'copy', offset: 20 });
  expect(placeOf(0xfffn)).toBeNull();
  expect(placeOf(0x900000n)).toBeNull();
});

test('a definition is found, and not a declaration, a call or a header’s stub', () => {
  const files = [
    { path: 'include/a.h', text: 'static inline int look(int a)\n{\n}' },
    {
      path: 'kernel/a.c',
      text: 'int look(int a);\nSYSCALL_DEFINE0(peek)\n{\n\tlook(1);\n}\nint look(int a,\n\tint b)\n{\n}'
    },
    { path: 'arch/x86/a.S', text: '\nSYM_CODE_START(door)' }
  ];
  expect(findDefinitions(['look', '__do_sys_peek', 'door', 'absent'], files)).toEqual({
    look: 'kernel/a.c:6',
    __do_sys_peek: 'kernel/a.c:2',
    door: 'arch/x86/a.S:2'
  });
});

test('all that is wrong is said before anything boots', () => {
  const args = ['--kernel', 'package.json', '--cpu', 'Haswell', '-o', 'tests'];
  const { status, stderr } = spawnSync('npm', ['run', '-s', 'trace', '--', ...args]);
  expect(status).toBe(1);
  expect(String(stderr)).toMatch(/neither an x86-64 bzImage.*\n.*Cannot write/);
}, 60_000);
