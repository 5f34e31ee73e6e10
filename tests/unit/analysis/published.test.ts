import { expect, test } from 'vitest';
import {
  citationLabel,
  instructionCosts,
  oneMarkEach,
  publishedFigures,
  publishedPairs
} from '../../../src/lib/domain/cost/published.ts';
import { explainerEvidence } from '../../../src/lib/pages/explainer/page/evidence.ts';
import { comparableFigures } from '../../../src/lib/pages/explainer/page/range.ts';
import { publishedRow } from '../../../src/lib/figures/mitigations/ratio-rows.ts';
import { publishedEntries } from '../../../src/lib/domain/crowd/listing/published-entries.ts';
import { loadPublished } from '../../../src/lib/server/published.ts';

const sources = loadPublished('results');
const named = (id) => sources.find((source) => source.id === id);

test('a person is cited by surname, and a body as its field says', () => {
  expect(['unikraft-2021', 'gvisor-2019'].map(named).map(citationLabel)).toEqual([
    'Kuenzer et al. 2021',
    'The gVisor Authors 2019'
  ]);
});

test('a field says whether a figure is mitigated, and its words do not', () => {
  const source = named('flexos-2022');
  const reworded = source.syscalls.map((figure) => ({ ...figure, setting: 'on and off' }));
  const entries = publishedEntries([{ ...source, syscalls: reworded }]);
  expect(entries.map(({ citation }) => citation.mitigated)).toEqual([true, false]);
});

test('a source’s many boards make one mark a core', () => {
  const figures = publishedFigures([named('ti-sdk-2018-2026')]);
  expect([figures.length, oneMarkEach(figures).length]).toEqual([92, 6]);
});

test('the explainer draws the same from its cut as from every source', () => {
  const drawn = (sources) => ({
    dots: comparableFigures(sources).map(({ cpu, value, source }) => [
      cpu,
      value,
      citationLabel(source)
    ]),
    pairs: publishedPairs(sources).map(publishedRow),
    cr3: instructionCosts(sources, 'Broadwell').find((cost) => cost.instruction === 'cr3_switch')
      .value
  });
  const cut = explainerEvidence(sources);
  expect(drawn(cut)).toEqual(drawn(sources));
  expect(JSON.stringify(cut).length).toBeLessThan(JSON.stringify(sources).length / 2);
});
