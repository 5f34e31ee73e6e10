import { expect, test } from 'vitest';
import { crowdOf, evenSample } from '../../../src/lib/domain/crowd/crowd.ts';
import { chooseDefault } from '../../../src/lib/domain/crowd/front-page.ts';
import { runEntry } from '../../../src/lib/domain/crowd/listing/entries.ts';
import { rankCpus } from '../../../src/lib/domain/crowd/listing/ranking.ts';
import { overviewOf } from '../../../src/lib/domain/crowd/overview.ts';
import { summariseAll } from '../../../src/lib/domain/crowd/summary.ts';
import { makeRun, makeRuns } from '../../fixtures/generate.ts';
import { REFERENCE } from '../../fixtures/reference.ts';

const day = (day) => `2026-03-0${day}T00:00:00Z`;

test('a machine counts once, by the median of its undisturbed runs in one setting', () => {
  const runs = summariseAll([
    makeRun({ ns: 100, date: day(1) }),
    makeRun({ ns: 110, date: day(2) }),
    makeRun({ ns: 40, date: day(3), mitigations: 'off' }),
    makeRun({ ns: 300, date: day(4), disturbed: true }),
    makeRun({ ns: 2000, seed: 2, environment: 'sandbox' }),
    makeRun({ ns: 70, seed: 3 })
  ]);
  expect(
    crowdOf(runs)
      .map(({ ns }) => ns)
      .sort((a, b) => b - a)
  ).toEqual([105, 70]);
});

test('a run with its defaults stands for a machine, whichever is read first', () => {
  const runs = summariseAll([
    makeRun({ ns: 40, date: day(2), mitigations: 'off' }),
    makeRun({ ns: 100, date: day(1) })
  ]);
  for (const order of [runs, runs.toReversed()])
    expect(crowdOf(order)).toMatchObject([{ ns: 100 }]);
});

test('an even sample keeps both ends', () => {
  expect(evenSample([0, 1, 2, 3, 4, 5, 6, 7, 8], 3)).toEqual([0, 4, 8]);
});

test('the default machine is the fully measured one nearest the headline', () => {
  const chosen = (nearest) => {
    const costs = { sapphire: 60, zen2: 150, zen3: 180, zen4: 230, icelake: 460, skylake: 990 };
    const runs = Object.entries(costs).map(([cpu, ns], seed) =>
      makeRun({ cpu, ns, seed, runtimes: true, ...(ns === 180 && nearest) })
    );
    return chooseDefault(summariseAll(runs)).ns;
  };
  expect([{}, { mode: 'quick' }, { wipes: false }].map(chosen)).toEqual([180, 150, 150]);
  expect(chooseDefault([])).toBeUndefined();
});

test('the explainer and the ranking show one run of a CPU: the fullest of its typical ones', () => {
  const zen3 = [460, 470, 480].map((ns, seed) =>
    makeRun({ cpu: 'zen3', ns, seed, runtimes: ns === 460, wipes: ns === 460 })
  );
  const others = Object.entries({ sapphire: 100, zen4: 200 }).map(([cpu, ns]) =>
    makeRun({ cpu, ns, seed: ns, runtimes: true })
  );
  const runs = [...zen3, ...others];
  const rows = summariseAll(runs);
  const ranks = rankCpus(
    rows.map((row) => runEntry(row)),
    'ns'
  );
  const shown = overviewOf(runs, rows, REFERENCE).cpus.map(({ id }) => id);
  expect(shown).toEqual(ranks.map(({ entry }) => entry.id));
  expect(shown).toContain(zen3[0].id);
});

test('what the explainer carries does not grow with the gallery', () => {
  const size = (count) => {
    const runs = makeRuns(count);
    return JSON.stringify(overviewOf(runs, summariseAll(runs), REFERENCE)).length;
  };
  expect(size(800)).toBeLessThan(size(50) + 15_000);
});
