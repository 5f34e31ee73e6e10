import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startServer } from '../../../src/lib/server/local-server.ts';
import { loadRuns, storeRun, withdrawRun } from '../../../src/lib/server/store.ts';
import { makeRun, makeRuns } from '../../fixtures/generate.ts';

const [run, ownRun, bundledRun] = [1, 2, 3].map((seed) => makeRun({ seed }));
let folder, resultsDir, server, origin;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'server-'));
  resultsDir = join(folder, 'results');
  const [siteDir, bundledResultsDir] = [join(folder, 'site'), join(folder, 'bundled')];
  mkdirSync(join(siteDir, 'submit'), { recursive: true });
  writeFileSync(join(siteDir, 'submit/index.html'), 'the form');
  writeFileSync(join(siteDir, '404.html'), 'no such page');
  writeFileSync(join(folder, 'outside.txt'), 'private');
  storeRun(bundledResultsDir, bundledRun);
  const started = await startServer({
    port: 0,
    siteDir,
    resultsDir,
    bundledResultsDir,
    run: ownRun
  });
  [server, origin] = [started.server, new URL(started.address).origin];
});

afterEach(() => {
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

/** fetch would tidy the path and overrule the Host header. */
const ask = (path, options = {}, body = undefined) =>
  new Promise((resolve, reject) => {
    request(origin, { path, ...options }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, location: response.headers.location, text });
    })
      .on('error', reject)
      .end(body);
  });

const post = (body, headers = { origin }) =>
  ask(
    '/api/results',
    { method: 'POST', headers },
    body.result ? JSON.stringify(body.result) : body
  );

test('it listens on loopback alone', () => {
  expect(server.address().address).toBe('127.0.0.1');
});

test('a submission is stored once, and is served at once', async () => {
  expect((await ask(`/data/results/${run.id}.json`)).status).toBe(404);
  expect((await post(run)).status).toBe(201);
  expect(JSON.parse((await post(run)).text)).toEqual({ id: run.id, outcome: 'duplicate' });
  expect(loadRuns(resultsDir)).toEqual([run]);
  expect((await ask('/data/index.json')).text).toContain(run.id);
  expect((await ask(`/data/results/${run.id}.json`)).status).toBe(200);
});

test('fifty submissions at once all arrive', async () => {
  const answers = await Promise.all(makeRuns(50).map((each) => post(each)));
  expect(answers.map(({ status }) => status)).toEqual(Array(50).fill(201));
  expect(readdirSync(join(resultsDir, 'measured'))).toHaveLength(50);
  expect(loadRuns(resultsDir)).toHaveLength(50);
});

test.each([
  ['another origin', () => ({ origin: 'https://example.com' })],
  ['another port of loopback', () => ({ origin: 'http://127.0.0.1:1' })],
  ['a sandboxed frame', () => ({ origin: 'null' })],
  ['no origin', () => ({})],
  ['a name rebound to loopback', () => ({ host: 'example.com', origin: 'http://example.com' })],
  [
    'a name that only starts well',
    () => ({ host: 'localhost.example', origin: 'http://localhost.example' })
  ]
])('a submission from %s is forbidden', async (_, headers) => {
  expect((await post(run, headers())).status).toBe(403);
  expect(loadRuns(resultsDir)).toEqual([]);
});

test('the run just made is shown only under its own host, and is not in the gallery', async () => {
  expect(JSON.parse((await ask('/data/host.json')).text)).toEqual({ writable: true, run: ownRun });
  expect((await ask('/data/host.json', { headers: { host: 'example.com' } })).status).toBe(403);
  expect((await ask('/data/index.json')).text).not.toContain(ownRun.id);
});

test('a bad or huge submission is told why, and writes nothing', async () => {
  const bad = await post({ result: { ...run.result, method: 0 } });
  expect([bad.status, JSON.parse(bad.text).problems[0].field]).toEqual([422, 'method']);
  expect((await post('x'.repeat(2 * 2 ** 20))).status).toBe(413);
  expect(loadRuns(resultsDir)).toEqual([]);
});

test('a withdrawn run is gone, even one that came with the package', async () => {
  expect((await ask('/data/index.json')).text).toContain(bundledRun.id);
  withdrawRun(resultsDir, bundledRun.id);
  expect((await ask('/data/index.json')).text).not.toContain(bundledRun.id);
  expect((await post(bundledRun)).status).toBe(410);
});

test('a store that cannot be written fails that submission, not the server', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  writeFileSync(resultsDir, 'a file in the way');
  expect((await post(run)).status).toBe(500);
  rmSync(resultsDir);
  expect((await post(run)).status).toBe(201);
  logged.mockRestore();
});

test('pages are found with or without their slash, and nothing else is', async () => {
  expect(await ask('/submit/?a=1')).toMatchObject({ status: 200, text: 'the form' });
  expect(await ask('/submit?a=1')).toMatchObject({ status: 308, location: '/submit/?a=1' });
  for (const path of ['/nope/', '/../outside.txt', '/data/../../outside.txt', '/%']) {
    expect(await ask(path)).toMatchObject({ status: 404, text: 'no such page' });
  }
});
