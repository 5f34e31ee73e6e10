import { unzipSync } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { summariseAll } from '../../../src/lib/domain/crowd/summary.ts';
import { fetchCatalogue, fetchProbe, fetchRun } from '../../../src/lib/data/client.ts';
import { siteData } from '../../../src/lib/server/site-data.ts';
import { makeRun, makeRuns } from '../../fixtures/generate.ts';

const RUNS = makeRuns(30);
const byId = (rows) => rows.toSorted((a, b) => a.id.localeCompare(b.id));

function serve(runs) {
  const data = siteData(runs, []);
  vi.stubGlobal('fetch', async (address) => {
    const answer = data.answer(address.replace(/^.*?\/data\//, ''));
    return new Response(answer?.body, { status: answer ? 200 : 404 });
  });
}
afterEach(() => void vi.unstubAllGlobals());

test('the index, a probe’s column and a raw file all arrive as they were stored', async () => {
  serve(RUNS);
  const catalogue = await fetchCatalogue();
  expect(byId(catalogue.summaries)).toEqual(
    byId(summariseAll(RUNS)).map((row) => ({ ...row, causes: expect.any(String) }))
  );
  const full = RUNS.filter(({ result }) => result.probes.pipe);
  expect(await fetchProbe('pipe', catalogue)).toEqual(
    new Map(
      full.map(({ id, result: { probes } }) => [
        id,
        { ns: probes.pipe.ns, cycles: probes.pipe.cycles }
      ])
    )
  );
  expect(await fetchRun(RUNS[0].id)).toEqual(RUNS[0]);
  expect([await fetchRun('0'.repeat(16)), await fetchRun('../index')]).toEqual([null, null]);
});

test('a column from after a deployment is not laid over the index from before it', async () => {
  serve(RUNS);
  const catalogue = await fetchCatalogue();
  serve(RUNS.slice(1));
  expect(await fetchProbe('pipe', catalogue)).toBeNull();
});

test('the whole data set unpacks to a results directory', () => {
  const names = Object.keys(unzipSync(siteData(RUNS, []).answer('results.zip').body));
  expect(names.sort()).toEqual(RUNS.map(({ id }) => `results/measured/${id}.json`).sort());
});

test('a label in a file that was copied in by hand is published nowhere', () => {
  const data = siteData([makeRun({ edit: (result) => (result.label = 'db-7') })], []);
  for (const address of data.addresses.filter((name) => name.endsWith('.json')))
    expect(data.answer(address).body).not.toContain('db-7');
});
