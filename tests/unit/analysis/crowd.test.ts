import { expect, test } from 'vitest';
import { crowdOf, evenSample } from '../../../src/lib/domain/crowd/crowd.ts';
import { chooseDefault } from '../../../src/lib/domain/crowd/front-page.ts';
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

test('what the explainer carries does not grow with the gallery', () => {
  const size = (count) => {
    const runs = makeRuns(count);
    return JSON.stringify(overviewOf(runs, summariseAll(runs), REFERENCE)).length;
  };
  expect(size(800)).toBeLessThan(size(50) + 15_000);
});
