import { median as medianOf } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crowdOf } from '../../../src/lib/domain/crowd/crowd.ts';
import { effectOf } from '../../../src/lib/domain/crowd/effect.ts';
import { chooseDefault } from '../../../src/lib/domain/crowd/front-page.ts';
import { overviewOf } from '../../../src/lib/domain/crowd/overview.ts';
import { findPairs } from '../../../src/lib/domain/crowd/pairs.ts';
import {
  related,
  summarise,
  summariseAll,
  withPin
} from '../../../src/lib/domain/crowd/summary.ts';
import { runEntry, withCosts } from '../../../src/lib/domain/crowd/listing/entries.ts';
import { rankCpus } from '../../../src/lib/domain/crowd/listing/ranking.ts';
import { machineKey } from '../../../src/lib/domain/machine/machine-key.ts';
import { unusualThings } from '../../../src/lib/domain/result/unusual.ts';
import { makeRun } from '../../fixtures/generate.ts';
import { REFERENCE } from '../../fixtures/reference.ts';
import { CPUS, KERNELS } from '../../fixtures/made-up-machines.ts';

const idOf = (number) => String(number).padStart(16, '0');
const day = (day) => `2026-03-${String(day).padStart(2, '0')}T00:00:00Z`;
const HOME = { machineId: idOf(1), cpu: 'zen3', kernel: '6.1.0', environment: 'vm' };
const at = (ns, options = {}) => makeRun({ ...HOME, ns, date: day(20), ...options });
const STORED = [498, 500, 502].map((ns, index) => at(ns, { date: day(index + 1) }));

const overview = (runs) => overviewOf(runs, summariseAll(runs), REFERENCE);
const entriesOf = (runs) => summariseAll(runs).map((row) => runEntry(row));
const rows = (entries) =>
  rankCpus(entries, 'ns').map(({ entry, cost, count }) => [entry.core, cost, count]);
const said = (run, gallery = STORED) => effectOf(run, summariseAll(gallery)).sentences.join(' ');

describe('a later run takes over neither the machine nor the front page', () => {
  const otherBox = ({ machine }) => Object.assign(machine.cpu, { count: 64, l3_bytes: 2 ** 28 });
  test.each([
    ['with mitigations off', at(100, { mitigations: 'off' }), 500, /only for.*completes a pair/],
    ['slower with them off', at(750, { mitigations: 'off' }), 500, /is slower.*no statistic/],
    ['in a container', at(577, { environment: 'container' }), 500, /stays at 500/],
    ['on a new kernel', at(577, { kernel: '6.8.0' }), 500, /another setting/],
    ['dated 2037', at(700, { date: '2037-01-01T00:00:00Z' }), 501, /joins 3 runs.*to 501/],
    ['from another box', at(300, { edit: otherBox }), 500, /other hardware/],
    ['from a slower stranger', at(1750, { machineId: idOf(2) }), 500, /count as one/],
    ['of a method to come', at(90, { edit: (result) => (result.method = 99) }), 500, /method/]
  ])('%s', (_, run, median, sentences) => {
    expect(overview([...STORED, run]).defaultRun.id).toBe(STORED[1].id);
    const crowd = crowdOf(summariseAll([...STORED, run]));
    expect(medianOf(crowd, ({ ns }) => ns)).toBe(median);
    expect(said(run)).toMatch(sentences);
  });
});

test.each([
  ['do not take', ({ probes }) => (probes.getppid_libc.ns = 270)],
  ['vary by', ({ probes }) => (probes.getppid_libc.spread_ns = 400)],
  ['not held to one core', ({ run }) => (run.pinned = false)]
])('a file that contradicts itself is flagged, and not counted: %s', (flag, edit) => {
  const run = at(500, { edit });
  expect(unusualThings(run.result).join()).toContain(flag);
  expect(crowdOf(summariseAll([run]))).toEqual([]);
});

test('a run with mitigations off stands only for “off”', () => {
  const offs = [at(100, { mitigations: 'off' }), at(60, { mitigations: 'off', cpu: 'zen4' })];
  const entries = entriesOf([...STORED, ...offs]);
  expect(rows(entries)).toEqual([['Zen 3', 500, 1]]);
});

test('switching off the second threads leaves a machine the same', () => {
  const edit = ({ machine }) => Object.assign(machine.cpu, { count: 4, smt: false, max_khz: 1 });
  expect(machineKey(at(500, { edit }).result)).toBe(machineKey(STORED[0].result));
});

test('a probe that a newer method moved is not pooled with the old, but the rest are', () => {
  const newer = at(400, { machineId: idOf(2), edit: (result) => (result.method = 2) });
  const entries = entriesOf([STORED[1], newer]);
  const costOf = (id) => entries.find((entry) => entry.id === id);
  expect(rows(withCosts(entries, costOf, 'stat'))).toEqual([['Zen 3', expect.any(Number), 2]]);
  expect(rows(withCosts(entries, costOf, 'getppid_inline'))).toEqual([['Zen 3', 400, 1]]);
});

test('the maintainer’s pin, of a machine or a run, beats what is typical', () => {
  const odd = [900, 910, 990].map((ns) => at(ns, { machineId: idOf(2), cpu: 'haswell' }));
  const summaries = summariseAll([...STORED, ...odd]);
  const chosen = (pin) => chooseDefault(withPin(summaries, pin)).ns;
  expect([null, idOf(2), odd[2].id, idOf(3)].map(chosen)).toEqual([500, 910, 990, 500]);
});

test('the front page’s machine brings its pair', () => {
  const off = at(90, { mitigations: 'off' });
  expect(overview([...STORED, off]).defaultPair.off.id).toBe(off.id);
});

const cpus = Object.keys(CPUS);
const seven = (costs) => costs.map((ns, n) => at(ns, { machineId: idOf(n), cpu: cpus[n] }));

test('a container that was run eight times counts once', () => {
  const machines = seven([80, 120, 150, 190, 210, 400, 500]);
  const containers = Array.from({ length: 8 }, (_, n) =>
    at(552, { machineId: idOf(100 + n), environment: 'container' })
  );
  expect(crowdOf(summariseAll([...machines, ...containers]))).toHaveLength(8);
  expect(machines).toContainEqual(overview([...machines, ...containers]).defaultRun);
  expect(rows(entriesOf([...machines, ...containers]))).toContainEqual(['Zen 3', 500, 2]);
});

const cost = fc.integer({ min: 20, max: 5000 });
const submission = fc
  .record({
    machineId: fc.nat(8).map(idOf),
    ns: cost,
    cpu: fc.constantFrom(...cpus),
    kernel: fc.constantFrom(HOME.kernel, ...KERNELS.slice(-2)),
    environment: fc.constantFrom('bare-metal', 'vm', 'container', 'sandbox'),
    mitigations: fc.constantFrom('default', 'off'),
    date: fc.constantFrom('1970-01-01T00:00:00Z', day(21), '2037-01-01T00:00:00Z'),
    disturbed: fc.boolean(),
    ownCpu: fc.boolean()
  })
  .map(({ ownCpu, ...options }) =>
    makeRun({ ...options, mode: 'quick', ...(ownCpu && { cpu: cpus[Number(options.machineId)] }) })
  );

test('no single submission moves a median of seven machines beyond its neighbour', () => {
  const machines = summariseAll(seven(Array(7).fill(100)));
  fc.assert(
    fc.property(fc.array(cost, { minLength: 7, maxLength: 7 }), submission, (costs, run) => {
      const [, , below, , above] = costs.toSorted((a, b) => a - b);
      const gallery = machines.map((row, n) => ({ ...row, ns: costs[n], cycles: 3 * costs[n] }));
      const crowd = crowdOf(related([...gallery, summarise(run)]));
      const median = medianOf(crowd, ({ ns }) => ns);
      expect(median).toBeGreaterThanOrEqual(below);
      expect(median).toBeLessThanOrEqual(above);
    }),
    { seed: 17, numRuns: 300 }
  );
});

test('the pair that the form announces is the gallery’s, for any order and number of runs', () => {
  const run = fc.tuple(cost, fc.constantFrom('default', 'off'), fc.integer({ min: 1, max: 28 }));
  fc.assert(
    fc.property(fc.array(run, { minLength: 1, maxLength: 16, size: 'max' }), (made) => {
      const [own, ...rest] = made.map(([ns, mitigations, date], seed) =>
        at(ns, { mitigations, date: day(date), seed, mode: 'quick' })
      );
      const { pair, counted } = effectOf(own, summariseAll(rest));
      const [shown] = findPairs([...rest, own]);
      expect([pair?.on.id, pair?.off.id]).toEqual(
        counted ? [shown?.on.id, shown?.off.id] : [undefined, undefined]
      );
    }),
    { seed: 17, numRuns: 40 }
  );
});
