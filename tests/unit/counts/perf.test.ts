import { expect, test } from 'vitest';
import { counted, fixture, read, refusal } from './reading.ts';

const trace = fixture('perf-trace-threads');

test("perf trace's threads are added, without its events or errno lines", () => {
  expect(read(trace)).toMatchObject({ tool: 'perf-trace', total: 646, seconds: null });
  expect(counted(trace)).toMatchObject({ getppid: 600, rt_sigprocmask: 5 });
});

test('the layout from before the total and errors columns is read', () => {
  const text = ` cat (7), 30 events, 90.0%, 0.000 msec
   syscall            calls      min       avg       max      stddev
                               (msec)    (msec)    (msec)        (%)
   read                  12     0,000     0,013     0,107      0,21%
   close                  3     0,004     0,011     0,110      0,20%`;
  expect(counted(text)).toEqual({ read: 12, close: 3 });
});

test('a count cut in the middle is not taken', () => {
  const cut = read(trace.slice(0, trace.lastIndexOf('300 ') + 2));
  expect(cut.calls[0]).toEqual({ name: 'getppid', count: 300 });
  expect(cut.notes.join()).toContain('cut off');
});

test('lost events are mentioned', () => {
  expect(read(`LOST 512 events!\n${trace}`).notes.join()).toContain('lost events');
});

test("perf stat's total is not added to its named calls", () => {
  expect(read(fixture('perf-stat'))).toMatchObject({
    total: 4003,
    unlisted: 116,
    seconds: 0.005617132
  });
});

test.each(['1,234,567', '1.234.567', '1\u202f234\u202f567', '12,34,567'])(
  'perf stat may write a count as %s',
  (count) => expect(read(`   ${count}      raw_syscalls:sys_enter\n`).total).toBe(1_234_567)
);

test('perf stat of other events, or by interval, is refused with the fix', () => {
  expect(refusal("Performance counter stats for 'ls':\n 5 cycles")).toContain('-e raw_syscalls');
  expect(refusal('  1.001    500   raw_syscalls:sys_enter')).toContain('without -I');
});
