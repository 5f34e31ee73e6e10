import { expect, test } from 'vitest';
import { countsInCrowd } from '../../../src/lib/domain/crowd/crowd.ts';
import { environmentsOf } from '../../../src/lib/domain/crowd/environments.ts';
import { summarise } from '../../../src/lib/domain/crowd/summary.ts';
import { environmentsFinding } from '../../../src/lib/figures/environments/finding.ts';
import { makeResult } from '../../fixtures/generate.ts';

const SEEN = {
  plain: {},
  container: { container: true, seccomp_mode: 2 },
  strace: {},
  gvisor: { container: true, sandbox: 'gvisor' }
};

function staged(kind, ns, { machine = 'a', day = 1, causes = [], under = 'a tool' } = {}) {
  const result = makeResult({ seed: 1, ns, environment: 'vm', machineId: machine.repeat(16) });
  Object.assign(result.machine.environment, { container: false, seccomp_mode: 0 }, SEEN[kind]);
  Object.assign(result.run, { under, date: `2026-01-0${day}T00:00:00Z` });
  result.quality.causes = kind === 'strace' ? ['traced', ...causes] : causes;
  result.quality.disturbed = result.quality.causes.length > 0;
  return { id: `${machine} ${kind} ${day}`, result };
}
const shown = (runs) => environmentsOf(runs, []).measured.map(({ id }) => id);

test('runs are told apart by what they saw, and none counts in the crowd', () => {
  const runs = Object.keys(SEEN).map((kind) => staged(kind, 400));
  expect(environmentsOf(runs.toReversed(), []).measured.map(({ kind }) => kind)).toEqual(
    Object.keys(SEEN)
  );
  expect(runs.map((run) => countsInCrowd(summarise(run)))).toEqual([false, false, false, false]);
  expect(countsInCrowd(summarise(staged('plain', 400, { under: null })))).toBe(true);
});

test('a run is only set against the baseline of its own machine, and a disturbed one never', () => {
  expect(shown([staged('plain', 400), staged('container', 440, { machine: 'b' })])).toEqual([]);
  expect(shown([staged('container', 440), staged('gvisor', 9000)])).toEqual([]);
  expect(shown([staged('plain', 400), staged('strace', 9e3, { causes: ['busy_core'] })])).toEqual(
    []
  );
});

test('a later set displaces the first only by being more complete', () => {
  const set = (kinds, options) => kinds.map((kind) => staged(kind, 400, options));
  const first = set(['plain', 'container']);
  const later = { machine: 'b', day: 2 };
  expect(shown([...set(['plain', 'gvisor'], later), ...first])).toEqual(first.map(({ id }) => id));
  expect(shown([...first, ...set(Object.keys(SEEN), later)])).toHaveLength(4);
});

test.each([
  [[455.8, 504.1, 18000], 'A container adds 11% to a call on the Zen 3; gVisor multiplies it'],
  [[1000, 1010], 'A container adds next to nothing to a call on the Zen 3'],
  [[1000, 990, 800], 'A container adds next to nothing to a call on the Zen 3'],
  [[], 'What a call costs depends on where it runs']
])('the finding for %j', (costs, finding) => {
  const measured = costs.map((ns, at) => ({ kind: ['plain', 'container', 'gvisor'][at], ns }));
  expect(environmentsFinding({ cpu: 'Zen 3', measured })).toBe(finding);
});
