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

test('a spreadsheet’s thousands are read inside quotes', () => {
  expect(read('"1,234,000",,raw_syscalls:sys_enter,5').total).toBe(1_234_000);
});

test('perf stat of other events, or by thread, is refused with the fix', () => {
  expect(refusal("Performance counter stats for 'ls':\n 5 cycles")).toContain('-e raw_syscalls');
  expect(refusal('  app-812    500   raw_syscalls:sys_enter')).toContain('without --per-thread');
});

const ENTER = 'raw_syscalls:sys_enter';
test.each([
  ['-x,', `9,,cycles,5,100.00,,\n38,,${ENTER},5,100.00,,`, null],
  ["-x';' -I", `  1.000100000;30;;${ENTER};5;100\n  2.500000000;8;;${ENTER};5;100`, 2.5],
  ['-x, -A', `CPU0,30,,${ENTER},5,100.00\nCPU1,8,,${ENTER},5,100.00`, null],
  ['-x, with every cell quoted', `"38","","${ENTER}","5"`, null],
  ['-x, with spaces', `38, , ${ENTER}, 5`, null],
  ['-x, with decimals', `38.00,,${ENTER},5`, null],
  ['-x, with exponents', `3,80E+01;;${ENTER};5`, null],
  ['-x, -I, with short times', `1\t30\t\t${ENTER}\n2,5\t8\t\t${ENTER}`, 2.5],
  ['-x, under its command', `$ perf stat -x, -e cycles,${ENTER} ls\n38,,${ENTER},5`, null],
  ['-j', `{"counter-value" : "38.000000", "unit" : "", "event" : "${ENTER}"}`, null],
  ['-j -I', `{"interval" : 1.5, "counter-value" : "38.000000", "event" : "${ENTER}"}`, 1.5],
  ['-I', `# time counts\n 1.000100000   37  ${ENTER}\n 2.000000000   1  ${ENTER}`, 2],
  ['-I --summary', ` 1.000000000  30  ${ENTER}\n 2.000000000  8  ${ENTER}\n\n 38  ${ENTER}`, 2],
  ['-A', `CPU0      30      ${ENTER}\nCPU1       8      ${ENTER}`, null]
])('perf stat %s is read', (_, text, seconds) => {
  expect(read(text)).toMatchObject({ tool: 'perf-stat', total: 38, seconds });
});

test('failed calls are kept, and added over threads', () => {
  const table =
    ' syscall  calls errors total min\n close  10  9  0.1  0.0\n read  5  0  0.1  0.0\n';
  expect(read(table + table).calls).toEqual([
    { name: 'close', count: 20, errors: 18 },
    { name: 'read', count: 10 }
  ]);
});
