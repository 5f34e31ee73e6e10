import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { programFrom, programText } from '../../../src/lib/domain/program/program.ts';
import { holdsProgram, readProgram } from '../../../src/lib/domain/program/reader.ts';
import { typedCpuTime } from '../../../src/lib/domain/program/typed.ts';
import { readResult } from '../../../src/lib/domain/result/read.ts';
import { costsOf } from '../../../src/lib/figures/workload/costs.ts';
import { EXAMPLE, readingOf } from '../../../src/lib/figures/workload/reading.ts';
import { parametersIn, parametersText } from '../../../src/lib/ui/codec.ts';

const PROFILE = readFileSync('tests/fixtures/profile.json', 'utf8');
const STRACE = readFileSync('tests/fixtures/counts/strace.txt', 'utf8');
const changed = (changes) => JSON.stringify({ ...JSON.parse(PROFILE), ...changes });
const plain = (text) => text.replaceAll('\u00a0', ' ');

/** As the page does it: through the link. */
function shown(text, before = {}, probes = { getppid_libc: { ns: 200 } }) {
  const { problem, parameters } = readingOf(text, before);
  expect(problem).toBe('');
  const link = parametersIn(parametersText({ ...before, ...parameters }));
  const all = (name) => link[`your-calls.${name}`] ?? [];
  const time = typedCpuTime(all('user')[0] ?? '', all('system')[0] ?? '');
  const costs = costsOf(programFrom(all('program')[0]), time?.cpuNs, { probes });
  const [advice, notes] = [all('advice').map(plain), plain(all('note').join(' '))];
  return { ...costs, title: plain(costs.title), advice, notes, link };
}

const timed = ({ link }, seconds) => ({ ...link, 'your-calls.user': [seconds] });

test('a pasted count is priced on the chosen run, with no advice and no time from its own text', () => {
  const text = `$ timeout -s INT 10 strace -c -p 1\n${STRACE}`;
  expect(shown(text)).toMatchObject({ title: '4,119 calls take at least 824 µs', advice: [] });
  const probes = { getppid_libc: { ns: 200 }, open_close: { ns: 3000 } };
  expect(shown('@[openat]: 1000\n@[ioctl]: 500', {}, probes)).toMatchObject({
    title: '1,500 calls take about 1.6 ms',
    coverage: 2 / 3
  });
});

test('the calls that take longest come first, however rare they are', () => {
  const probes = { getppid_libc: { ns: 200 }, fork_exec: { ns: 1e6 } };
  const common = Array.from({ length: 30 }, (_, n) => `@[call_${n}]: 20`).join('\n');
  expect(shown(`${common}\n@[read]: 20\n@[execve]: 1`, {}, probes).rows[0].label).toBe('execve');
});

test('times typed for one count price that count alone', () => {
  const first = '@[write]: 1000000';
  const typed = timed(shown(first), '2');
  expect(shown(`${first}\n`, typed).title).toMatch(/at least 10% of its CPU time$/);
  expect(shown('@[write]: 700', typed).title).toBe('700 calls take at least 140 µs');
  expect(shown('@[write]: 700', shown(PROFILE).link)).toMatchObject({
    title: '700 calls take at least 140 µs',
    advice: [],
    notes: ''
  });
});

test('calls that outlast their program are given no share of it', () => {
  const text = '@[write]: 1000000';
  expect(shown(text, timed(shown(text), '0.1'))).toMatchObject({
    title: '1 million calls take at least 200 ms',
    outlasts: true
  });
});

test('the link of a table that was cut off says so', () => {
  expect(shown(STRACE.split('\n').slice(0, 5).join('\n')).notes).toContain('cut off');
});

test('the example is a profile with advice, and says whose it is', () => {
  expect(shown(EXAMPLE)).toMatchObject({
    advice: [expect.stringContaining('flush=True')],
    notes: expect.stringContaining('The example is')
  });
});

test('the bars hold every call', () => {
  const text = Array.from({ length: 30 }, (_, n) => `@syscall[${n}]: 1000`).join('\n');
  const { rows } = shown(text);
  expect(rows.map(({ label }) => label).join()).toBe('call 0,call 1,call 10,call 11,all others');
  expect(rows.at(-1).note).toBe('26,000 calls');
});

test('a profile of the first release opens whole, on any machine, whatever surrounds it', () => {
  const pasted = `$ cat p.json\r\n${PROFILE.replaceAll('\n', '\r\n')}$ `;
  for (const text of [PROFILE, pasted, `\ufeff${PROFILE}`]) {
    const { title, advice, notes, table } = shown(text, {}, { getppid_libc: { ns: 5000 } });
    expect(title).toBe('50,035 calls take about 64% of its CPU time');
    expect(advice).toEqual([expect.stringMatching(/“batch”.*\n.*\n.*63 ms, 63% of its CPU/)]);
    expect(notes).toMatch(/leaving the kernel takes about 20 ms.*made up/);
    expect(table.rows.map((row) => row.slice(0, 3).join())).toEqual([
      'write (file),50000,0',
      'openat,35,16'
    ]);
  }
});

test('a profile’s findings are shown as written, each saving against its own kind of time', () => {
  const findings = [
    {
      id: 'sync',
      finding: 'It syncs & waits.',
      cure: 'Commit once.',
      saves_ns: 9e7,
      saves: 'wall'
    },
    { id: 'new', finding: '<b>Something</b> else.', cure: 'Look, then=act.' }
  ];
  const { advice, notes } = shown(changed({ source: 'samples', estimated: true, findings }));
  expect(advice).toEqual([
    'It syncs & waits.\nCommit once.\nThat would save about 90 ms, 75% of its running time.',
    '<b>Something</b> else.\nLook, then=act.'
  ]);
  expect(notes).toContain('estimates');
});

test('a count that was not traced whole is shown as a range, or as a lower bound', () => {
  const [write, openat] = JSON.parse(PROFILE).calls;
  const calls = [
    { ...write, count_range: [41_900, 76_100] },
    { ...openat, total_ns: 9e6, count_range: [35, null] }
  ];
  const ranged = { estimated: true, traced_share: 0.25, calls };
  const { title, rows, notes } = shown(changed({ ...ranged, count_range: [41_935, 80_000] }));
  expect(title).toMatch(/^41,000 to 80,000 calls take/);
  expect(rows[1].note).toMatch(/^41,000 to 77,000 calls of/);
  expect(rows[2].note).toMatch(/^at least 35 calls/);
  expect(notes).toContain('traced for 25% of its CPU time');
  expect(shown(changed({ ...ranged, count_range: [41_935, null] })).title).toMatch(
    /^At least 41,000/
  );
});

test.each([
  [PROFILE.slice(0, 400), 'cut off'],
  [PROFILE + changed({ sleeps: 9 }), 'several profiles'],
  [PROFILE.replace('"count": 35', '"count": -1'), 'calls.1.count'],
  [changed({ syscost_profile: 2 }), 'newer syscost']
])('a damaged profile is refused: %#', (text, why) =>
  expect(readProgram(text).problem).toContain(why)
);

test('a profile belongs to this figure, and the gallery refuses it by name', () => {
  expect(holdsProgram(PROFILE)).toBe(true);
  expect(holdsProgram(readFileSync('tests/fixtures/format-1.json', 'utf8'))).toBe(false);
  expect(readResult(PROFILE).problems).toEqual([
    expect.objectContaining({ message: expect.stringContaining('“syscost profile”') })
  ]);
});

test('a link brings a program back, and a mistyped one nothing', () => {
  const { program } = readProgram(PROFILE);
  expect(programFrom(programText(program))).toEqual(program);
  expect(programFrom('trace*2*20000000,write*5*0*0*900').calls).toMatchObject([{ ns: 900 }]);
  for (const text of ['', 'name,write', 'name,a*-1', 'name,a*x', 'name,a*1e99', 'sorcery,a*1'])
    expect(programFrom(text)).toBeNull();
});
