import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_COUNTS_LENGTH, readCounts } from '../../../src/lib/domain/program/counts/read.ts';
import { decodeText } from '../../../src/lib/domain/result/text.ts';
import { counted, fixture, read, refusal } from './reading.ts';

const SEEDED = { seed: 5, numRuns: 300 };
const texts = {
  strace: fixture('strace'),
  'perf trace': fixture('perf-trace-threads'),
  'perf stat': fixture('perf-stat'),
  bpftrace: 'Attaching 1 probe...\n^C\n@[read]: 5\n@[futex]: 9\n',
  syscount: 'SYSCALL     COUNT\nwrite     107\nread      105\n'
};
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

describe.each(Object.entries(texts))('%s reads the same', (_, text) => {
  test.each([
    ['with CRLF and a BOM', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['from UTF-16', decodeText(utf16(text))],
    ['from UTF-16 opened as UTF-8', utf16(text).toString()],
    ['in a Markdown fence', `Look:\n\`\`\`text\n${text.trim()}\`\`\`\nThanks`],
    ['quoted in a mail', text.replace(/^/gm, '> > ')],
    ['in a comment', text.replace(/^/gm, ' * ')],
    ['from a CI log', text.replace(/^/gm, '2026-01-31T09:30:00.123Z ')],
    ['in colour', text.replace(/^.+$/gm, '\x1b[1;32m$&\x1b[0m')],
    ['with its spaces collapsed', text.replace(/ +/g, ' ')],
    ['with tabs', text.replace(/ {2,}/g, '\t')],
    ['with no-break spaces', text.replaceAll(' ', '\u00a0')]
  ])('%s', (_, variant) => expect(read(variant)).toEqual(read(text)));
});

test.each([
  ['', 'empty'],
  ['hello', 'no table'],
  ['  0.202527 usecs/op\n', 'perf bench'],
  ['Simple syscall: 0.0911 microseconds', 'lat_syscall'],
  ['% time     seconds  usecs/call     calls      function', 'library calls'],
  [' 90.00 0.000100 7 40 malloc\n 10.00 0.000010 7 2 read\n100.00 0.000110 42 total', 'ltrace'],
  ['syscall   seconds   calls  errors\nread   0.001   5   0\n   ------- ---\n', 'truss -c'],
  ['CALL          COUNT\ngetpid     1', 'dtruss'],
  ['# Calls    Syscall\n------\n55   read', 'sysdig'],
  ['  0.120 ( 0.004 ms): cat/7 close(fd: 3)   = 0', 'perf trace without -s'],
  ['close(3)      = 0', 'strace without -c'],
  ['{ "probes": { "getppid_libc": {} } }', 'a syscost result'],
  [texts.strace.split('\n')[0], 'cut off'],
  [`@[read]: ${'9'.repeat(30)}`, 'too large']
])('%j is refused with its cause', (text, cause) => expect(refusal(text)).toContain(cause));

test.each([
  ['perf stat', ' 5  syscalls:sys_enter_read\n\n 7  syscalls:sys_enter_read'],
  [
    'perf stat -I',
    ' 2.000000000  5  raw_syscalls:sys_enter\n 1.000000000  7  raw_syscalls:sys_enter'
  ],
  ['strace', `${texts.strace.split('\n').slice(0, 4).join('\n')}\n${texts.strace.split('\n')[2]}`],
  ['perf trace', 'syscall calls total min\nread 5 0.1 0.1\nread 7 0.1 0.1'],
  ['syscount', `${texts.syscount}write  9`]
])('two runs of %s under one heading are not added', (_, text) => {
  expect(refusal(text)).toContain('several runs');
});

describe.each(['perf trace', 'perf stat', 'bpftrace', 'syscount'])('rows cut from %s', (tool) => {
  test.each(['...', '[…]', '<output elided>', '(12 more lines)', '-- snip --'])(
    'at %s are noted',
    (mark) => {
      expect(read(texts[tool]).notes.join()).not.toContain('left out');
      expect(read(`${texts[tool]}\n  ${mark}\n`).notes.join()).toContain('left out');
    }
  );
});

test.each([
  '| % time | seconds | usecs/call | calls | errors | syscall |\n|---|---|---|---|---|---|\n| 60.0 | 0.1 | 4 | 30 | | **read** |\n| 40.0 | 0.1 | 4 | 20 | 2 | sched\\_yield |',
  'calls | errors | syscall\n---: | ---: | :---\n30 | | read\n20 | 2 | sched_yield'
])('a Markdown table is read', (text) => {
  expect(read(text).calls).toEqual([
    { name: 'read', count: 30 },
    { name: 'sched_yield', count: 20, errors: 2 }
  ]);
});

test('an oversized text is refused', () => {
  expect(refusal(' '.repeat(MAX_COUNTS_LENGTH + 1))).toContain('4 MiB');
});

test.each([
  ['real\t1m2,500s', 62.5],
  ['real 2.50', 2.5],
  ['0.88user 1.76system 1:02.50elapsed 99%CPU', 62.5],
  ['strace -c ls  0.01s user 0.02s system 90% cpu 2.500 total', 2.5],
  ['$ sudo timeout -s INT 10 strace -c -f -p 42', 10],
  ['$ timeout 2m strace -cfp 42', 120],
  ['$ perf trace -s -p 42 -- sleep 5', 5],
  ['interval:ms:500 { exit(); }', 0.5],
  ['$ timeout 10 strace -c ls', null],
  ['$ timeout 10 strace -c ls -la', null],
  ['Time: 3.99 minutes', null],
  ['real 2.50\nreal 3.50', null]
])('beside a table, %j gives a duration of %s', (line, seconds) => {
  expect(read(`${line}\n${texts.strace}`).seconds).toBe(seconds);
});

test('any strace table gives back its counts', () => {
  const row = fc.tuple(fc.integer({ min: 1, max: 1e11 }), fc.nat(3));
  const rows = fc.dictionary(fc.stringMatching(/^sys[a-z_\d]{1,12}x$/), row, { minKeys: 1 });
  const line = (name, calls, errors) =>
    ` 1.00 0.000100 7 ${String(calls).padStart(9)} ${String(errors || '').padStart(9)} ${name}`;
  fc.assert(
    fc.property(rows, (calls) => {
      const entries = Object.entries(calls);
      const total = entries.reduce((sum, [, [count]]) => sum + count, 0);
      const body = entries.map(([name, cells]) => line(name, ...cells));
      const text = [texts.strace.split('\n')[0], ...body, line('total', total, 0)].join('\n');
      expect(counted(text)).toEqual(Object.fromEntries(entries.map(([name, [n]]) => [name, n])));
    }),
    SEEDED
  );
});

test('a damaged text is read consistently or refused, and never crashes', () => {
  const damage = fc.tuple(fc.constantFrom(...Object.values(texts)), fc.nat(), fc.nat(200));
  fc.assert(
    fc.property(damage, fc.string({ unit: 'binary' }), ([text, position, length], insert) => {
      const at = position % text.length;
      const reading = readCounts(text.slice(0, at) + insert + text.slice(at + length));
      if (!reading.ok) return reading.problems[0].message.length > 0;
      return reading.total === reading.calls.reduce((sum, { count }) => sum + count, 0);
    }),
    SEEDED
  );
});
