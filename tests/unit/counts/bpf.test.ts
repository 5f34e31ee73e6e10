import { expect, test } from 'vitest';
import { counted, read, refusal } from './reading.ts';

test.each([
  ['name', '@[read]: 5\n@[futex]: 9', { read: 5, futex: 9 }],
  ['name', '@[tracepoint:syscalls:sys_enter_newstat]: 4', { stat: 4 }],
  ['name', '@[kprobe:__x64_sys_read]: 4', { read: 4 }],
  ['name', '@[nginx, read]: 4\n@[a, b, read]: 5', { read: 9 }],
  ['number', '@[0]: 5\n@[202]: 9', { 0: 5, 202: 9 }],
  ['number', '@syscall[0]: 5\n@syscall[-1]: 9', { 0: 5, '-1': 9 }],
  ['number', '@[nginx, 1]: 5\n@[redis, 1]: 9', { 1: 14 }],
  ['process', '@[bash]: 5\n@[Web Content]: 9', { bash: 5, 'Web Content': 9 }],
  ['process', '@[812, sshd]: 5', { '812, sshd': 5 }],
  ['process', '@[48211]: 5', { 48211: 5 }],
  ['process', '@comm[sync]: 1\n@comm[kill]: 5', { sync: 1, kill: 5 }],
  ['process', "t:raw_syscalls:sys_enter { @[pid] = count(); }'\n@[1]: 5", { 1: 5 }],
  ['total', 'Attaching 1 probe...\n^C\n@: 77', { 'all calls': 77 }]
])('bpftrace counts by %s: %j', (by, text, counts) => {
  expect(read(text)).toMatchObject({ tool: 'bpftrace', by });
  expect(counted(text)).toEqual(counts);
});

test('two views of the same calls are never added', () => {
  expect(counted('@process[vim]: 90\n\n@syscall[1]: 80\n\n@total: 95')).toEqual({ 1: 80 });
  const ends = '@[t:syscalls:sys_exit_read]: 4\n@[t:syscalls:sys_enter_read]: 5';
  expect(counted(ends)).toEqual({ read: 5 });
});

test('a map printed again is added up only when the program clears it', () => {
  const printings = '@[read]: 5\n\n@[close]: 1\n@[read]: 8\n';
  expect(counted(printings)).toEqual({ close: 1, read: 8 });
  expect(counted(`i:s:1 { print(@); clear(@); }\n${printings}`)).toEqual({ close: 1, read: 13 });
});

test.each([
  '@bytes[cat]: 4096',
  't:syscalls:sys_exit_read { @[comm] = sum(args.ret); }\n@[cat]: 4096',
  'kprobe:vfs_read { @[comm] = count(); }\n@[cat]: 4',
  '@[tracepoint:sched:sched_switch]: 4',
  'Attaching 1 probe...\n@ns:\n[256, 512)  3 |@@@@ |'
])('what is not a count of calls is refused: %j', (text) => {
  expect(refusal(text)).toContain('no count of system calls');
});

test("syscount's intervals are added and timed, across midnight", () => {
  const interval = (stamp) => `[${stamp}]\nSYSCALL   COUNT\nread   10\n[unknown: 321]   1\n\n`;
  const text = interval('23:59:58') + interval('00:00:03');
  expect(counted(text)).toEqual({ read: 20, 321: 2 });
  expect(read(text).seconds).toBe(10);
  expect(read(interval('10:00:00')).seconds).toBeNull();
});

test("syscount's latency and pid columns are not counts", () => {
  expect(counted('SYSCALL  COUNT  TIME (us)\nselect  16  3415.022')).toEqual({ select: 16 });
  expect(counted('PID  COMM  COUNT\n138  tmux: server  548')).toEqual({ 'tmux: server': 548 });
});

test("bpftrace's JSON reads as its text, however long the line", () => {
  const names = Object.fromEntries(Array.from({ length: 90 }, (_, n) => [`worker-${n}`, n + 1]));
  const map = (data) => JSON.stringify({ type: 'map', data });
  expect(counted(map({ '@comm': names }))).toEqual(names);
  expect(counted(`{"type": "attached_probes", "data": {}}\n${map({ '@': 7 })}`)).toEqual({
    'all calls': 7
  });
});

test('printings at a stated interval give the duration, unless Ctrl-C cut the last short', () => {
  const text = 'interval:ms:500 { print(@n); clear(@n); }\n@n: 5\n@n: 6\n@n: 7\n';
  expect(read(text)).toMatchObject({ total: 18, seconds: 1.5 });
  expect(read(`${text}^C\n@n: 1`)).toMatchObject({ total: 19, seconds: null });
});

test('syscount is read after a Ctrl-C on its heading, and timed by its stated interval', () => {
  expect(counted('Tracing PID 7... Ctrl-C to end.\n^CSYSCALL  COUNT\nbrk  10')).toEqual({
    brk: 10
  });
  expect(read('# syscount -Pi 5\n[10:00:00]\nPID  COMM  COUNT\n7  java  9').seconds).toBe(5);
});
