import { render } from 'svelte/server';
import { describe, expect, test } from 'vitest';
import { overviewOf } from '../../../src/lib/domain/crowd/overview.ts';
import { summarise } from '../../../src/lib/domain/crowd/summary.ts';
import { explainerEvidence } from '../../../src/lib/pages/explainer/page/evidence.ts';
import { firstTraces } from '../../../src/lib/pages/explainer/page/first-traces.ts';
import Opening from '../../../src/lib/pages/explainer/Opening.svelte';
import { loadPackedPath, loadTraceIndex } from '../../../src/lib/server/page-data.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';
import { makeRun } from '../../fixtures/generate.ts';
import ChapterWith from './ChapterWith.svelte';

const published = explainerEvidence(loadPublished('results'));
const CHAPTERS = Object.values(
  import.meta.glob('../../../src/lib/pages/explainer/chapters/*.svx', {
    eager: true,
    import: 'default'
  })
);
const [usual, other] = [makeRun({ seed: 3, cpu: 'zen3' }), makeRun({ seed: 5, cpu: 'haswell' })];
const crowd = overviewOf([usual], [summarise(usual)], []);

const htmlOf = (Chapter, run, defaultRun, overview = crowd) =>
  render(ChapterWith, {
    props: {
      Chapter,
      run,
      published,
      traces: firstTraces(loadTraceIndex(), run, loadPackedPath),
      overview: { ...overview, defaultRun }
    }
  }).body;
const textOf = (html) => html.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');

/** Without the figures that say that they are the default machine's, and the picker. */
const unmarked = (html) =>
  html
    .replace(/<figure[^]*?<\/figure>/g, (figure) =>
      figure.includes('so this is the default machine') ? '' : figure
    )
    .replace(/<select[^]*?<\/select>/g, '');

const only = (result) => {
  result.run.mode = 'selected';
  Object.assign(result, {
    probes: { getppid_libc: result.probes.getppid_libc },
    sweeps: {},
    toggles: {},
    sampled: null
  });
};

describe.each([
  ['quick', makeRun({ mode: 'quick', ns: 58.5 })],
  ['partial', makeRun({ edit: only })],
  ['arm64', makeRun({ cpu: 'neoverseN1' })],
  ['mitigations-off', makeRun({ cpu: 'skylake', mitigations: 'off' })]
])('with a %s run', (_, run) => {
  const page = (defaultRun) =>
    [Opening, ...CHAPTERS].map((Chapter) => htmlOf(Chapter, run, defaultRun));

  test('no word outside a marked figure depends on the default machine', () => {
    const [first, second] = [usual, other].map((standIn) =>
      page(standIn).map(unmarked).map(textOf)
    );
    expect(first.join().length).toBeGreaterThan(10_000);
    expect(first).toEqual(second);
  });

  test('every sentence is whole', () => {
    for (const html of page(usual)) expect(html).not.toMatch(/NaN|undefined|Infinity|\[object/);
  });
});

test('a figure that borrows the default machine says why', () => {
  const quick = makeRun({ mode: 'quick' });
  expect(textOf(CHAPTERS.map((Chapter) => htmlOf(Chapter, quick, usual)).join())).toContain(
    'The chosen run was a quick one, without these probes, so this is the default machine.'
  );
});

test('the page leads with the range until five machines are measured', () => {
  const lead = (machines) => textOf(htmlOf(Opening, usual, usual, { ...crowd, machines }));
  expect(lead(4)).toMatch(/^ [\d.]+ ns to [\d.]+ [nµ]s to do almost nothing.*follows one machine/);
  expect(lead(5)).toMatch(/^ \d+ ns or [\d,]+ cycles, to do almost nothing/);
});
