import { beforeEach, expect, test, vi } from 'vitest';
import { summarise } from '../../../src/lib/domain/crowd/summary.ts';
import { resultText } from '../../../src/lib/domain/result/write.ts';
import { makeRun } from '../../fixtures/generate.ts';

const gallery = vi.hoisted(() => ({ index: [], withdrawn: [], sent: [] }));
vi.mock('$lib/data/client.ts', () => ({
  fetchIndex: async () => gallery.index,
  fetchWithdrawn: async () => new Set(gallery.withdrawn)
}));
vi.mock('$lib/pages/submit/send.ts', () => ({
  sendResult: async (result) => gallery.sent.push(result) && { outcome: 'stored' }
}));

const [first, second] = [1, 2].map((seed) => makeRun({ seed, mode: 'quick' }));
const fileOf = (name, result) => new File([JSON.stringify(result)], name);
const sources = (things) => things.map(({ source }) => source);

let tray, takeFiles, ownRuns;
const bring = async (...files) => tray.take(await takeFiles(files));
beforeEach(async () => {
  Object.assign(gallery, { index: [], withdrawn: [], sent: [] });
  vi.resetModules();
  ({ tray } = await import('$lib/pages/submit/tray.svelte.ts'));
  ({ takeFiles } = await import('$lib/data/dropped-files.ts'));
  ({ ownRuns } = await import('$lib/data/own-runs.svelte.ts'));
});

test('consent does not reach a file that comes after it', async () => {
  await bring(fileOf('a.json', first.result));
  tray.drafts[0].consented = true;
  await bring(fileOf('b.json', second.result));
  await tray.sendAll();
  expect(gallery.sent).toEqual([first.result]);
});

test('a run removed from the form stays among the reader’s own', async () => {
  await bring(fileOf('a.json', first.result));
  tray.remove(tray.drafts[0]);
  await tray.restore();
  expect([tray.drafts, ownRuns.keptIds]).toEqual([[], [first.id]]);
});

test('a run that comes twice, together or later, is answered and kept once', async () => {
  await bring(fileOf('a.json', first.result), fileOf('copy.json', first.result));
  expect(tray.repeats).toEqual(['copy.json']);
  await bring(fileOf('a.json', first.result));
  expect([tray.repeats, sources(tray.drafts)]).toEqual([['a.json'], ['a.json']]);
});

test('a run that the gallery has, or withdrew, is not offered for sending', async () => {
  Object.assign(gallery, { index: [summarise(first)], withdrawn: [second.id] });
  await bring(fileOf('known.json', first.result), fileOf('gone.json', second.result));
  expect(tray.drafts).toMatchObject([{ source: 'known.json', status: 'listed' }]);
  expect(tray.refusals[0].problems[0].message).toContain('withdrawn for good');
});

test('neither a label nor a file’s name is published, nor a field that the format lacks', async () => {
  await bring(fileOf('private.json', { ...first.result, label: 'private', host: 'private' }));
  expect(resultText(tray.drafts[0].reading.run.result)).not.toContain('private');
});

test.each([false, true])(
  'a downloaded file keeps what was typed (already on the form: %s)',
  async (known) => {
    if (known) await bring(fileOf('a.json', first.result));
    const submission = { name: 'Attic', note: 'Warm', instance_type: 'c4d-standard-2' };
    await bring(fileOf('b.json', { ...first.result, submission }));
    expect(tray.drafts).toMatchObject([
      { name: 'Attic', note: 'Warm', instance: 'c4d-standard-2' }
    ]);
  }
);

test('a link brings one of the reader’s own runs to the form, once', async () => {
  ownRuns.keep([first, second]);
  await tray.restore(first.id);
  await tray.restore(first.id);
  expect([tray.drafts.map(({ run }) => run.id), tray.repeats]).toEqual([[first.id], []]);
});

test('drops are answered in the order that they came, though the first is slow to read', async () => {
  const slow = fileOf('slow.json', first.result);
  const bytes = await slow.arrayBuffer();
  slow.slice = () => ({ arrayBuffer: () => new Promise((done) => setTimeout(done, 50, bytes)) });
  await Promise.all([bring(slow), bring(fileOf('quick.json', second.result))]);
  expect(sources(tray.drafts)).toEqual(['slow.json', 'quick.json']);
});
