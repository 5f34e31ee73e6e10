import { sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byOperation, mergedByCause } from '../../../src/lib/domain/cost/by-operation.ts';
import { copyCurve, copyCurveWith } from '../../../src/lib/domain/cost/copy.ts';
import { isHit, operationTrials } from '../../../src/lib/domain/crowd/operation-trials.ts';
import { describeMachine } from '../../../src/lib/domain/machine/machine.ts';
import { nullCallMitigations } from '../../../src/lib/domain/machine/mitigations.ts';
import { avoidableAdvice } from '../../../src/lib/figures/breakdown/avoidable.ts';
import { makeRuns } from '../../fixtures/generate.ts';
import { KNOWN_CPUS, knownResult, knownRun } from '../../fixtures/known-machines.ts';
import { describeResult, machineOf } from '../../fixtures/reference.ts';
import { plain } from './support.ts';

const known = (name, edit) => machineOf(knownRun(name, edit));
const places = ({ parts }) => parts.map(({ label, place }) => `${label}: ${place}`);
const shareOf = ({ parts }, label) => mergedByCause(parts).find((it) => it.label === label).share;

describe('a real call', () => {
  test('on the Skylake has the null call’s walls, once for each call', () => {
    const skylake = known('Skylake');
    const [call, open] = ['syscall', 'open_close'].map((id) => byOperation(skylake, id));
    expect(places(open)).toEqual([
      ...['switch', 'PTI', 'IBRS', 'BHI'].map((label) => `${label}: entry`),
      'kernel: work',
      ...['IBRS', 'PTI', 'VERW', 'switch'].map((label) => `${label}: exit`)
    ]);
    const walls = ({ parts }) => sum(parts, (it) => (it.place === 'work' ? 0 : it.cycles));
    expect(walls(open)).toBeCloseTo(2 * walls(call));
  });

  test('on a Zen pays Safe RET at each traced return', () => {
    const stat = byOperation(known('Zen 4'), 'stat');
    const comb = stat.parts.find(({ place }) => place === 'returns');
    expect(comb).toMatchObject({ label: 'Safe RET', times: 78, cycles: 79 * 15 });
    expect(shareOf(stat, 'Safe RET')).toBeCloseTo(0.44);
    // At most, mitigations are the whole gap to the fastest machine without them.
    expect(comb.range[1] * stat.cycles).toBeCloseTo(3319 - 1037 - 285 - 17);
  });

  test('is never quicker than a null call once mitigations are off', () => {
    const zen5 = known('Zen 5');
    const [call, write] = ['syscall', 'write_1b'].map((id) => byOperation(zen5, id, []));
    expect(write.cycles).toBeGreaterThanOrEqual(call.cycles - 1e-9);
    expect(call.ns).toBeCloseTo(zen5.off.ns);
  });

  test('pays no less at its returns than null calls do, though its core beats every other', () => {
    const quick = known('Zen 5', ({ probes }) => (probes.copy_file = { cycles: 5024, ns: 1559 }));
    const atReturns = (id) => byOperation(quick, id).parts.find(({ place }) => place === 'returns');
    expect(atReturns('copy_file').cycles).toBeGreaterThan(2 * atReturns('syscall').cycles);
  });

  test('without a trace has fewer parts, and says that its share is a lower bound', () => {
    const divided = byOperation(known('Zen 4'), 'context_switch');
    expect(divided).toMatchObject({ isTraced: false, isLowerBound: true });
    expect(divided.parts.map(({ kind }) => kind)).not.toContain('kernel');
    expect(byOperation(known('Skylake'), 'context_switch').isLowerBound).toBe(false);
    expect(byOperation(known('Zen 4'), 'function_call')).toBeNull();
  });

  test('takes its time with mitigations off from the machine’s own pair', () => {
    const off = knownRun('Zen 4', ({ machine: { kernel }, probes }) => {
      kernel.switches = ['mitigations=off'];
      kernel.vulnerabilities = { spectre_v2: 'Vulnerable', spec_rstack_overflow: 'Vulnerable' };
      for (const [id, cycles] of Object.entries({ getppid_libc: 300, stat: 1100 }))
        Object.assign(probes[id], { cycles, ns: cycles / 3.6 });
      for (const id of ['getppid_inline', 'getppid_jump_back']) probes[id] = probes.getppid_libc;
    });
    const stat = byOperation(machineOf(knownRun('Zen 4'), off), 'stat', []);
    expect(stat).toMatchObject({ basis: 'measured', cycles: expect.closeTo(1100) });
  });

  test('is printed by describe, in parts that add up', () => {
    const { byOperation: operations } = describeResult(knownResult('Zen 3'));
    const { byCause } = operations.find(({ probe }) => probe === 'open_close');
    expect(sum(byCause, ({ cycles }) => cycles)).toBeCloseTo(10260);
    expect(byCause.map(({ label }) => label)).toEqual([
      'switch',
      'kernel',
      'Safe RET',
      'VERW',
      'Retpolines'
    ]);
  });
});

test('on made-up machines the parts add up, and a switch removes just its own parts', () => {
  const bases = [...KNOWN_CPUS.map((name) => knownRun(name)), ...makeRuns(20)];
  const ids = ['getppid_libc', 'stat', 'open_close', 'context_switch'];
  const replays = ['replay_safe_ret', 'replay_retpoline', 'replay_verw'];
  const timings = fc.dictionary(
    fc.constantFrom(...ids, ...replays),
    fc.integer({ min: 1, max: 9000 })
  );
  const facts = ({ name, place, ns }) => [name, place, expect.closeTo(ns)];
  fc.assert(
    fc.property(fc.constantFrom(...bases), timings, fc.constantFrom(...ids), (base, timed, id) => {
      const made = Object.entries(timed).map(([id, cycles]) => [id, { cycles, ns: cycles / 2 }]);
      const probes = { ...base.result.probes, ...Object.fromEntries(made) };
      const machine = machineOf({ id: base.id, result: { ...base.result, probes } });
      const on = byOperation(machine, id);
      if (!on) return;
      expect(sum(on.parts, ({ ns }) => ns)).toBeCloseTo(probes[id].ns);
      for (const { share, range } of on.parts)
        expect(share > 0 && range[0] - 1e-9 <= share && share <= range[1] + 1e-9).toBe(true);

      const running = machine.evidence.mitigations.map(({ id }) => id);
      for (const gone of running.length > 1 ? running : []) {
        const off = byOperation(machine, id, running.toSpliced(running.indexOf(gone), 1));
        const isIts = (part) => part.kind === 'mitigation' && part.mitigations.join() === gone;
        const others = on.parts.filter((part) => !isIts(part));
        expect(off.parts.map(({ name, place, ns }) => [name, place, ns])).toEqual(
          others.map(facts)
        );
        expect(off.ns).toBeCloseTo(sum(others, ({ ns }) => ns));
        expect(off.range[0] <= off.ns && off.ns <= off.range[1] && off.range[0] >= 0).toBe(true);
      }
    }),
    { seed: 1, numRuns: 300 }
  );
});

test('a CPU’s own time for an operation has no part in its prediction', () => {
  const slower = ({ probes }) => (probes.stat.cycles *= 3);
  const trialWith = (edit) =>
    operationTrials(
      KNOWN_CPUS.map((name) => known(name, name === 'Zen 5' ? edit : undefined))
    ).find(({ cpu, operation }) => cpu === 'Zen 5' && operation === 'Look up a file');
  const [real, edited] = [trialWith(), trialWith(slower)];
  expect(edited.predicted).toBe(real.predicted);
  expect([real, edited].map((it) => isHit(it.predicted, it.measured))).toEqual([true, false]);
});

test('with mitigations off, every round of a copy is quicker and inside its range', () => {
  const skylake = known('Skylake');
  const on = copyCurve(skylake.run.result);
  const off = copyCurveWith(skylake, []);
  expect(off).toHaveLength(on.length);
  off.forEach(({ ns, range }, at) => {
    expect(ns).toBeLessThan(on[at].ns);
    expect(range[0] > 0 && range[0] <= ns && ns <= range[1]).toBe(true);
  });
});

describe('what is not the CPU’s doing', () => {
  const exposure = (name, edit) => {
    const { unprotected, avoidable } = describeMachine(knownResult(name, edit).machine);
    return [unprotected, avoidable];
  };

  test('a missing protection, and a mitigation that only a guest pays', () => {
    expect(KNOWN_CPUS.map((name) => exposure(name))).toEqual([
      ['Retbleed', null],
      [null, 'Safe RET'],
      ['TSA', null],
      [null, null],
      [null, null]
    ]);
    const onMetal = ({ machine }) => (machine.environment.virtualized = false);
    expect(exposure('Zen 5', onMetal)).toEqual([null, null]);
  });

  test('such a guest is told the cost, and what to ask for', () => {
    const { finding, cost, cure } = avoidableAdvice(known('Zen 5'));
    expect(finding).toBe('This guest runs Safe RET and retpolines, which the Zen 5 does not need.');
    expect(plain(cost)).toMatch(
      /null call would take about \d+ ns \(\d+ to \d+ ns\) instead of 179 ns, and opening/
    );
    expect(cure).toContain('SRSO_USER_KERNEL_NO and Automatic IBRS');
    expect(avoidableAdvice(known('Zen 3'))).toBeNull();
  });

  test('return untraining does not run beside Safe RET', () => {
    const running = (srso) =>
      nullCallMitigations(
        knownResult('Zen 3', ({ machine }) => {
          const retbleed = 'Mitigation: untrained return thunk; SMT disabled';
          machine.kernel.vulnerabilities = { retbleed, spec_rstack_overflow: srso };
        }).machine
      ).map(({ id }) => id);
    expect(['Mitigation: Safe RET', 'Vulnerable'].map(running)).toEqual([
      ['safe-ret'],
      ['untrain']
    ]);
  });
});
