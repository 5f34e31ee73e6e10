import { pairs, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { CALLS, contrastTo, laneOf } from '../../../src/lib/figures/slow-motion/lanes.ts';
import { slowdownFor, stopsOf, timelineOf } from '../../../src/lib/figures/slow-motion/timeline.ts';
import {
  happeningAt,
  slowMotionTable,
  slowMotionTitle,
  twoWaysToPay
} from '../../../src/lib/figures/slow-motion/words.ts';
import { makePair, makeRun, makeRuns, toRun } from '../../fixtures/generate.ts';
import { KNOWN_CPUS, knownRun } from '../../fixtures/known-machines.ts';
import { machineOf } from '../../fixtures/reference.ts';
import { plain } from '../analysis/support.ts';

const KNOWN = KNOWN_CPUS.map((name) => machineOf(knownRun(name)));
const [iceLake, zen5, , zen3, skylake] = KNOWN;
const STAT = CALLS.find(({ value }) => value === 'stat');
const blocksOf = ({ left }) => timelineOf(left.parts, left.calls);
const lineAt = (lane, ns, call = STAT) => {
  const { name, says } = happeningAt(lane, call, blocksOf(lane), ns);
  return plain(`${name} ${says}`);
};

describe('a stat', () => {
  test('is two walls on the Skylake', () => {
    const blocks = blocksOf(laneOf(skylake, 'stat'));
    expect(blocks.map(({ part }) => part.label).join(' ')).toBe(
      'switch PTI IBRS BHI kernel IBRS PTI VERW switch'
    );
    expect(blocks.flatMap(({ teeth }) => teeth)).toEqual([]);
  });

  test('is a comb on a Zen, with a tooth for each traced return', () => {
    const lane = laneOf(zen5, 'stat');
    const { returns } = zen5.evidence.traced.stat;
    const teeth = blocksOf(lane).flatMap((block) => block.teeth);
    expect(teeth.filter(({ part }) => part.place === 'returns')).toHaveLength(returns);
    expect(lineAt(lane, teeth[9].from)).toMatch(`Return 10 of ${returns}. `);
    expect(slowMotionTitle(STAT, [lane, laneOf(skylake, 'stat')])).toBe(
      `A stat pays for mitigations at ${returns} returns on the Zen 5, and at entry and exit on the Skylake`
    );
  });

  test('is set beside the machine that pays in the other way', () => {
    const beside = (chosen) =>
      contrastTo(
        chosen,
        KNOWN.filter((other) => other !== chosen)
      );
    expect([beside(zen5), beside(zen3), beside(skylake)]).toEqual([skylake, skylake, zen5]);
    expect(contrastTo(zen5, [])).toBeUndefined();
  });

  test('loses just the blocks that are switched off, and says that the rest is an estimate', () => {
    const lane = laneOf(skylake, 'stat', ['ibrs', 'safe-ret']);
    const [ibrs, ...others] = lane.switches.filter(({ isOn }) => !isOn);
    expect([ibrs.label, others]).toEqual(['IBRS', []]);
    expect(lane.left.ns).toBeCloseTo(lane.whole.ns - ibrs.ns);
    expect(lineAt(lane, Infinity)).toMatch(/^Without IBRS it takes an estimated .+–.+, down from/);
  });

  test('stays as measured when only another machine’s mitigation is off', () => {
    expect(laneOf(iceLake, 'stat', ['pti']).left.basis).toBe('measured');
  });
});

test('a title claims no more than the run shows', () => {
  const title = (machine) => plain(slowMotionTitle(STAT, [laneOf(machine, 'stat')]));
  const madeUp = (options) => title(machineOf(makeRun({ cpu: 'skylake', ...options })));
  expect(title(iceLake)).toBe('A stat pays little for mitigations on the Ice Lake');
  expect(title(zen3)).toMatch(/ mostly at \d+ returns on the Zen 3$/);
  expect(madeUp({ mitigations: 'off' })).toMatch('A stat runs with mitigations off');
  expect(madeUp({ environment: 'sandbox' })).toMatch(/^A stat takes [\d.]+ .s on/);
});

test('the prose takes its examples from the chosen machine, and has none where none fits', () => {
  const cpus = (chosen, machines) =>
    Object.values(twoWaysToPay(chosen.run.id, machines)).map((example) => example?.cpu);
  expect(cpus(iceLake, KNOWN)).toEqual(['the Skylake', 'the Zen 5']);
  expect(cpus(KNOWN[2], KNOWN)).toEqual(['the Skylake', 'the Zen 4']);
  expect(cpus(iceLake, [iceLake])).toEqual([undefined, undefined]);
});

test('any machine’s blocks run end to end for its whole time, and each has a sentence', () => {
  const { on, off } = makePair({ cpu: 'zen3' });
  const odd = [{ cpu: 'neoverseN1' }, { mitigations: 'off' }, { environment: 'sandbox' }];
  const machines = [
    ...KNOWN,
    machineOf(toRun(on), toRun(off)),
    ...[...makeRuns(12), ...odd.map(makeRun)].map((run) => machineOf(run))
  ];
  for (const machine of machines)
    for (const call of CALLS)
      for (const offIds of [[], machine.evidence.mitigations.map(({ id }) => id)]) {
        const lane = laneOf(machine, call.value, offIds);
        if (!lane) continue;
        const blocks = blocksOf(lane);
        const teeth = blocks.flatMap((block) => block.teeth);
        const spread = lane.left.parts.filter(({ place }) => /returns|branches/.test(place));
        expect(pairs(blocks).filter(([a, b]) => a.to !== b.from)).toEqual([]);
        expect(blocks.at(-1).to).toBeCloseTo(lane.left.ns);
        expect(sum(teeth, ({ from, to }) => to - from)).toBeCloseTo(sum(spread, ({ ns }) => ns));
        const lines = [...stopsOf(blocks), lane.left.ns].map((ns) => lineAt(lane, ns, call));
        const said = [...lines, slowMotionTitle(call, [lane]), slowMotionTable([lane]).rows];
        expect(said.join()).not.toMatch(/NaN|undefined|Infinity/);
      }
});

test('a call plays ten million times slower than life, unless that would take minutes', () => {
  expect([80, 3300, 5000, 60_000].map(slowdownFor)).toEqual([1e7, 1e7, 1e6, 1e5]);
});
