import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { liveData } from '../../../src/lib/server/live-data.ts';
import { strayPin, writePin } from '../../../src/lib/server/pin.ts';
import { gatherRuns, loadRuns, storeRun, withdrawRun } from '../../../src/lib/server/store.ts';
import { withdrawnIds } from '../../../src/lib/server/withdrawn.ts';
import { makeRun } from '../../fixtures/generate.ts';

const run = makeRun({ name: 'first' });
let results;
beforeEach(() => void (results = mkdtempSync(join(tmpdir(), 'results-'))));
afterEach(() => rmSync(results, { recursive: true }));

const files = () => readdirSync(join(results, 'measured'));
function copyIn(name, text = JSON.stringify(run.result)) {
  mkdirSync(join(results, 'measured'), { recursive: true });
  writeFileSync(join(results, 'measured', name), text);
}

test('a missing folder holds no runs', () => {
  expect(loadRuns(join(results, 'absent'))).toEqual([]);
});

test('a run is stored once, and the first name stands', () => {
  expect(storeRun(results, run)).toBe('stored');
  expect(storeRun(results, makeRun({ name: 'second' }))).toBe('duplicate');
  expect(files()).toEqual([`${run.id}.json`]);
  expect(loadRuns(results)).toEqual([run]);
});

test('a file copied in under any name counts, and only once', () => {
  copyIn('my laptop.txt');
  expect(storeRun(results, run)).toBe('duplicate');
  copyIn('syscost-2026.json');
  expect(loadRuns(results)).toEqual([run]);
});

test('every invalid file is named, with its field', () => {
  copyIn('a.json', JSON.stringify({ ...run.result, method: 'one' }));
  copyIn('b.json', '');
  expect(() => loadRuns(results)).toThrow(
    /a\.json: method: must be a number.*\n.*b\.json: This is empty/
  );
});

test('a stray folder does not stop the server', () => {
  storeRun(results, run);
  for (const name of ['old', 'copies.json']) mkdirSync(join(results, 'measured', name));
  expect(liveData([results])().answer('index.json').body).toContain(run.id);
});

test('what a killed writer leaves behind is not read', () => {
  copyIn('.1234.tmp', '{ "format": 1, "sys');
  expect(loadRuns(results)).toEqual([]);
});

test('a withdrawn run is deleted, and comes back by no route', () => {
  storeRun(results, run);
  copyIn('copy.json');
  expect(withdrawRun(results, run.id)).toHaveLength(2);
  expect(storeRun(results, makeRun({ name: 'renamed' }))).toBe('withdrawn');
  expect(files()).toEqual([]);
  copyIn('again.json');
  expect(() => loadRuns(results)).toThrow(/again\.json: .*withdrawn/);
});

test.each([
  ['its duration', (result) => (result.run.duration_s = 5)],
  ['its date', (result) => (result.run.date = '2026-01-01T00:00:00Z')],
  ['its machine id', (result) => (result.machine.id = 'f'.repeat(16))],
  ['a timing', (result) => delete result.probes.pipe]
])('editing %s neither keeps a withdrawn run nor brings it back', (_, edit) => {
  const edited = makeRun({ edit });
  storeRun(results, run);
  copyIn('edited.json', JSON.stringify(edited.result));
  withdrawRun(results, run.id);
  expect([files(), storeRun(results, edited)]).toEqual([[], 'withdrawn']);
  expect(storeRun(results, makeRun({ seed: 2, machineId: run.result.machine.id }))).toBe('stored');
});

test.each([
  ['still valid', JSON.stringify(makeRun({ edit: (result) => (result.run.libc = 'x') }).result)],
  ['broken', '{ "format": 1, ']
])('a stored file that was edited by hand, and is %s, goes with its id', (_, text) => {
  copyIn(`${run.id}.json`, text);
  expect(withdrawRun(results, run.id)).toHaveLength(1);
  expect([files(), storeRun(results, run)]).toEqual([[], 'withdrawn']);
});

test('withdrawals at the same time are all kept', async () => {
  const ids = Array.from({ length: 60 }, (_, at) => String(at).padStart(16, '0'));
  const module = JSON.stringify(join(process.cwd(), 'src/lib/server/withdrawn.ts'));
  const script = `const { addWithdrawn } = await import(${module});
    for (const id of process.argv.slice(2)) addWithdrawn(process.argv[1], id);`;
  const node = ['--import', 'tsx', '--input-type=module', '-e', script, results];
  const shares = [0, 20, 40].map((from) => ids.slice(from, from + 20));
  await Promise.all(shares.map((own) => promisify(execFile)(process.execPath, [...node, ...own])));
  expect([...withdrawnIds(results)].sort()).toEqual(ids);
}, 60_000);

test.each(['utf8', 'utf16le'])(
  'a list saved as %s, with no last line end, takes more',
  (encoding) => {
    writeFileSync(join(results, 'withdrawn.txt'), `\ufeff${'a'.repeat(16)}`, encoding);
    withdrawRun(results, run.id);
    expect([...withdrawnIds(results)]).toEqual(['a'.repeat(16), run.id]);
  }
);

test('what a file manager leaves among the results is passed over', () => {
  storeRun(results, run);
  copyIn('Thumbs.db', Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0, 0]));
  copyIn('desktop.ini', '[.ShellClassInfo]');
  expect(loadRuns(results)).toEqual([run]);
});

test('a running server reports a broken file once, and goes on', () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  storeRun(results, run);
  const data = liveData([results]);
  data();
  copyIn('half.json', '{');
  for (const { answer } of [data(), data()]) expect(answer('index.json').body).toContain(run.id);
  expect(logged).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('half.json'));
  logged.mockRestore();
});

test('a pin in the folder chooses the front page’s run', () => {
  const runs = [1, 2, 3].map((seed) => makeRun({ seed, ns: seed * 100 }));
  for (const each of runs) storeRun(results, each);
  writePin(results, runs[2].id);
  const { body } = liveData([results])().answer('overview.json');
  expect(JSON.parse(body).defaultRun.id).toBe(runs[2].id);
  expect(strayPin(results, runs.slice(0, 2))).toContain('no run or machine has the id');
});

test('a mistyped withdrawal is an error, not a silent miss', () => {
  writeFileSync(join(results, 'withdrawn.txt'), `# asked twice\r\n${run.id}.json\r\n`);
  expect(() => loadRuns(results)).toThrow(/withdrawn\.txt: .* is not an id/);
});

test('a cache notices a changed file', () => {
  const cache = new Map();
  copyIn('a.json');
  expect(gatherRuns(results, cache).runs[0]).toBe(gatherRuns(results, cache).runs[0]);
  copyIn('a.json', JSON.stringify(makeRun({ name: 'a longer name' }).result));
  expect(gatherRuns(results, cache).runs[0].result.submission.name).toBe('a longer name');
});
