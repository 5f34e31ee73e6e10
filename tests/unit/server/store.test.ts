import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { loadRuns, storeRun, withdrawRun } from '../../../src/lib/server/store.ts';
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
  mkdirSync(join(results, 'measured/c'));
  expect(() => loadRuns(results)).toThrow(
    /a\.json: method: must be a number.*\n.*b\.json: This is empty.*\n.*c: This is a folder/
  );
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

test('a mistyped withdrawal is an error, not a silent miss', () => {
  writeFileSync(join(results, 'withdrawn.txt'), `# asked twice\r\n${run.id}.json\r\n`);
  expect(() => loadRuns(results)).toThrow(/withdrawn\.txt: .* is not an id/);
});

test('a cache notices a changed file', () => {
  const cache = new Map();
  copyIn('a.json');
  expect(loadRuns(results, cache)[0]).toBe(loadRuns(results, cache)[0]);
  copyIn('a.json', JSON.stringify(makeRun({ name: 'a longer name' }).result));
  expect(loadRuns(results, cache)[0].result.submission.name).toBe('a longer name');
});
