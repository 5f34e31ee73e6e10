import { expect, test } from 'vitest';
import { counted, fixture, read, refusal } from './reading.ts';

const table = fixture('strace');
const lines = table.trimEnd().split('\n');

test('calls are ranked by count, not by the time that strace sorts on', () => {
  const counts = read(table);
  expect(counts).toMatchObject({ tool: 'strace', total: 4119, unlisted: 0, notes: [] });
  expect(counts.calls.slice(0, 3)).toEqual([
    { name: 'read', count: 2003 },
    { name: 'write', count: 2000 },
    { name: 'openat', count: 32, errors: 13 }
  ]);
});

test('decimal commas and an older total row change nothing', () => {
  expect(read(table.replaceAll('.', ','))).toEqual(read(table));
  expect(read(table.replace(/20( +4119)/, '  $1'))).toEqual(read(table));
});

test('chosen columns are found by their headings, below the log of -C', () => {
  expect(counted(fixture('strace-log-and-columns'))).toEqual({ close: 2, access: 1 });
  const errorsFirst = ' errors  calls syscall\n------- ------ -------\n   2 close\n 1 3 access\n';
  expect(counted(errorsFirst)).toEqual({ close: 2, access: 3 });
});

test('a table without a calls column is refused', () => {
  const text = '    seconds syscall\n----------- -------\n   0.000010 close\n';
  expect(refusal(text)).toContain('no calls column');
});

test('the tables of two processor modes are added, but two runs are not', () => {
  expect(counted(fixture('strace-two-modes'))).toEqual({ getppid: 5, close: 2 });
  expect(refusal(table + table)).toContain('2 runs');
});

test('a table cut at the end says so, and loses its half row', () => {
  const counts = read(table.slice(0, table.indexOf('openat') + 5));
  expect(counts.total).toBe(4003);
  expect(counts.notes.join()).toContain('cut off');
});

test('a table without its heading is read', () => {
  expect(read(lines.slice(2).join('\n')).total).toBe(4119);
});

test('a table without its heading is not lost beside another', () => {
  const headless = `${lines.slice(2).join('\n')}\n`;
  const otherMode = `System call usage summary for 32 bit mode:\n${table}`;
  expect(read(headless + otherMode).total).toBe(2 * 4119);
  for (const text of [headless + headless, headless + table, table + headless]) {
    expect(refusal(text)).toContain('2 runs');
  }
});

test('calls whose rows were left out are kept apart', () => {
  const text = [...lines.slice(0, 4), '...', ...lines.slice(-2)].join('\n');
  expect(read(text)).toMatchObject({ total: 4003, unlisted: 116 });
});

test('rows that exceed their total are refused', () => {
  expect(refusal(table.replace(' 2003', '92003'))).toContain('total row says 4119');
});

test("the program's own output is not a row, even on the heading's line", () => {
  expect(read(`1.5 2.5 3 4 cats\nno newline${table}1.5 2.5 3 4 dogs\n`)).toEqual(read(table));
});
