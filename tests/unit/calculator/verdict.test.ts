import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { billedAsUser } from '../../../src/lib/domain/program/billing.ts';
import { likelyDescriptor, priceProgram, savedBy } from '../../../src/lib/domain/program/price.ts';
import { call, programFrom, programText, total } from '../../../src/lib/domain/program/program.ts';
import { EXAMPLE, holdsProgram, readProgram } from '../../../src/lib/domain/program/reader.ts';
import { verdictOn } from '../../../src/lib/domain/program/verdict.ts';
import { readResult } from '../../../src/lib/domain/result/read.ts';

const PROFILE = readFileSync('tests/fixtures/profile.json', 'utf8');
const timing = (ns) => ({ ns, cycles: 3 * ns });
const QUICK = {
  machine: { arch: 'x86_64', cpu: {} },
  probes: { getppid_libc: timing(500), invalid_number: timing(400) },
  sweeps: {}
};
const FULL = {
  ...QUICK,
  probes: {
    ...QUICK.probes,
    log_line_write: timing(1200),
    tcp_read: timing(900),
    tcp_write: timing(4000),
    epoll_wait: timing(700)
  },
  sweeps: { copy_file: { ns: [2300] } }
};

const counted = (counts) =>
  Object.entries(counts)
    .map(([name, count]) => `@[${name}]: ${count}`)
    .join('\n');

/** As the page does it: through the link. */
function judge(text, { cpuNs, batch = 64, result = FULL } = {}) {
  const reading = readProgram(text);
  const program = programFrom(programText(reading.program));
  const priced = priceProgram(program, result, likelyDescriptor(program.calls));
  const time = reading.time ?? (cpuNs ? { cpuNs, systemNs: 0 } : null);
  const verdict = verdictOn(program, priced, time, batch);
  return { ...priced, ...verdict, finding: verdict.finding.replaceAll('\u00a0', ' ') };
}

test('an unbuffered logger is told to batch', () => {
  expect(judge(EXAMPLE).rows.map(({ label }) => label)).toEqual([
    'CPU time',
    'in batches of 64',
    'write',
    'all others'
  ]);
  expect(judge(EXAMPLE)).toMatchObject({
    finding: '100,137 calls take about 25% of its CPU time: batching would pay',
    crossing: '8.5%',
    saves: '25%'
  });
});

test('Redis is priced on sockets, and told to batch', () => {
  const redis = counted({ read: 100_000, write: 100_000, epoll_wait: 3000 });
  expect(judge(redis, { cpuNs: 1e9 })).toMatchObject({ causes: ['batch'], saves: '48%' });
  expect(judge(redis, { cpuNs: 1e9, batch: 2 }).saves).toBe('25%');
  expect(judge(redis, { cpuNs: 1e9, batch: 1 }).saves).toBe('0%');
  expect(judge(redis, { cpuNs: 100e9 }).causes).toEqual(['quiet']);
});

test('a duration in the text gives no verdict', () => {
  const text = `$ timeout -s INT 10 strace -c -p 1\n${EXAMPLE.replace(/.*\n/, '')}`;
  expect(judge(text)).toMatchObject({
    finding: '100,137 calls take about 120 ms. Against how much CPU time?',
    causes: []
  });
});

test('a run that lacks a price says so, and the calls never outlast the program', () => {
  const writes = counted({ write: 1e6 });
  expect(judge(writes, { result: QUICK })).toMatchObject({
    unpriced: ['write'],
    withWork: '500\u00a0ms'
  });
  expect(judge(writes, { cpuNs: 1e8 })).toMatchObject({ overpriced: true, withWork: '100%' });
});

test('the bars hold every call, and unnamed calls get no verdict but to name them', () => {
  const text = Array.from({ length: 30 }, (_, n) => `@syscall[${n}]: 1000`).join('\n');
  const { rows, calls, causes } = judge(text, { cpuNs: 1e8 });
  expect(total(calls, 'count')).toBe(30_000);
  expect(rows.map(({ label }) => label)).toEqual([
    'CPU time',
    'call 0',
    'call 1',
    'call 10',
    'call 11',
    'all others'
  ]);
  expect(rows.at(-1).note).toBe('26,000');
  expect(causes).toEqual(['unnamed']);
});

test('a profile keeps its own prices on any machine, whatever surrounds it', () => {
  for (const text of [
    PROFILE,
    `$ cat p.json\r\n${PROFILE.replaceAll('\n', '\r\n')}$ `,
    `\ufeff${PROFILE}`
  ])
    expect(judge(text, { result: QUICK })).toMatchObject({
      crossing: '20%',
      saves: '63%',
      causes: ['batch']
    });
});

test('a call that nearly fills the buffer gains nothing from a longer batch', () => {
  const calls = [call('write', 1, { savesNs: 300, typicalBytes: 16_384 })];
  expect([1, 2, 4, 64].map((batch) => savedBy(calls, batch))).toEqual([0, 200, 300, 300]);
});

test.each([
  [PROFILE.slice(0, 400), 'cut off'],
  [PROFILE + PROFILE, 'several profiles'],
  [PROFILE.replace('"count": 35', '"count": -1'), 'calls.1.count'],
  [PROFILE.replace('"syscost_profile": 1', '"syscost_profile": 2'), 'newer syscost'],
  ['  batching 64 reads or writes would save  30 ms', '-o FILE']
])('a damaged profile is refused: %#', (text, why) =>
  expect(readProgram(text).problem).toContain(why)
);

test('a profile belongs to the calculator, and the gallery refuses it by name', () => {
  expect(holdsProgram(PROFILE)).toBe(true);
  expect(holdsProgram(readFileSync('tests/fixtures/format-1.json', 'utf8'))).toBe(false);
  expect(readResult(PROFILE).problems).toEqual([
    expect.objectContaining({ message: expect.stringContaining('“syscost profile”') })
  ]);
});

test('a link brings a program back, and a mistyped one nothing', () => {
  const { program } = readProgram(PROFILE);
  expect(programFrom(programText(program))).toEqual(program);
  for (const text of [
    '',
    'name,write',
    'name,write*-1',
    'name,write*x',
    'name,a*1e99',
    'sorcery,a*1'
  ])
    expect(programFrom(text)).toBeNull();
});

test('only a timer’s samples say how time is billed', () => {
  const sampled = { event: 'cpu-clock', after_syscall_share: 0.5, other_user_share: 0.125 };
  expect(billedAsUser({ sampled })).toBe(0.625);
  expect(billedAsUser({ sampled: { ...sampled, event: 'cycles' } })).toBeNull();
  expect(billedAsUser({})).toBeNull();
});
