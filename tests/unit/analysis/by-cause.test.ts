import { sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as model from '../../../src/lib/domain/cost/by-cause.ts';
import { isMostlyNamed, shareOf, sharesByKind } from '../../../src/lib/domain/cost/causes.ts';
import { withCauses } from '../../../src/lib/domain/crowd/explained.ts';
import { summariseAll } from '../../../src/lib/domain/crowd/summary.ts';
import { galleryTrials, isInside } from '../../../src/lib/domain/crowd/validation.ts';
import { nullCallMitigations } from '../../../src/lib/domain/machine/mitigations.ts';
import { howWeKnow } from '../../../src/lib/figures/breakdown/part-words.ts';
import { makeResult, makeRuns, toRun } from '../../fixtures/generate.ts';
import { KNOWN_CPUS, knownResult, knownRun } from '../../fixtures/known-machines.ts';
import { causesOf, describeResult, REFERENCE } from '../../fixtures/reference.ts';

const byCause = (result, witnesses = []) => model.byCause(result, witnesses, REFERENCE);
const cycles = ({ parts }) =>
  Object.fromEntries(parts.map((part) => [part.label, Math.round(part.cycles)]));
const labels = (result) => byCause(result).parts.map(({ label }) => label);
function takes(result, total) {
  const call = result.probes.getppid_libc;
  const factor = total / call.cycles;
  for (const [id, probe] of Object.entries(result.probes))
    if (!/^(replay|function)|vdso/.test(id))
      Object.assign(probe, { ns: probe.ns * factor, cycles: probe.cycles * factor });
}

describe('CPUs like the gallery’s', () => {
  test.each([
    ['Ice Lake', ['switch', 'kernel'], 0, 0.02],
    ['Zen 4', ['switch', 'kernel', 'Safe RET'], 0.5, 0.7],
    ['Zen 3', ['switch', 'kernel', 'VERW', 'Safe RET'], 0.7, 0.85],
    ['Skylake', ['switch', 'kernel', 'IBRS', 'VERW', 'PTI', 'BHI'], 0.85, 0.95]
  ])('over 85%% of the %s has a named cause', (cpu, expected, least, most) => {
    const causes = byCause(knownResult(cpu));
    expect(Object.keys(cycles(causes))).toEqual(expected);
    expect(shareOf(causes, 'unexplained')).toBeLessThan(0.15);
    expect(shareOf(causes, 'mitigation')).toBeGreaterThanOrEqual(least);
    expect(shareOf(causes, 'mitigation')).toBeLessThan(most);
    expect(causes.off.basis).toBe('estimated');
  });

  test('describe prints parts that add up, and keeps the names of the stages', () => {
    const { byCause: parts, syscall, breakdown } = describeResult(knownResult('Zen 4'));
    expect(sum(parts, (part) => part.cycles)).toBeCloseTo(syscall.cycles);
    expect(parts[2]).toMatchObject({ name: 'Safe RET', kind: 'mitigation', basis: 'estimated' });
    expect(breakdown.at(-1)).toMatchObject({
      name: 'back in your code',
      label: 'return to the caller'
    });
  });

  test('kernel code takes its range from every sample, and says how few gave its figure', () => {
    const skylake = knownResult('Skylake');
    const kernelOf = (causes) => causes.parts.find(({ kind }) => kind === 'kernel');
    const range = kernelOf(byCause(skylake)).range.map((share) => share * 2372);
    expect(range).toEqual([expect.closeTo(31 / 1.25), expect.closeTo(184 * 1.25)]);
    const lone = model.byCause(skylake, [], {
      ...REFERENCE,
      kernelCode: REFERENCE.kernelCode.slice(-1)
    });
    expect(howWeKnow(kernelOf(lone), lone)).toContain('on one machine that runs');
    const iceLake = byCause(knownResult('Ice Lake'));
    expect(howWeKnow(kernelOf(iceLake), iceLake)).toContain('It is a remainder');
  });
});

describe('with less to go on there are fewer parts, and no wrong ones', () => {
  test('a run without the wrapper that jumps back cannot tell Safe RET from VERW, and names both', () => {
    expect(labels(knownResult('Zen 3', ({ probes }) => delete probes.getppid_jump_back))).toEqual([
      'switch',
      'kernel',
      'Safe RET + VERW'
    ]);
  });

  test('a quick run without replays draws the unpriced as one', () => {
    const result = knownResult(
      'Skylake',
      (it) => (it.probes = { getppid_libc: it.probes.getppid_libc })
    );
    expect(labels(result)).toEqual(['switch', 'kernel', 'IBRS + BHI + VERW', 'PTI']);
  });

  test.each([
    ['an unknown CPU', (it) => (it.machine.cpu.family = 99), ['Safe RET', 'unexplained']],
    ['a sandbox', (it) => (it.machine.environment.sandbox = 'gvisor'), ['unexplained']],
    ['a tracer', (it) => (it.quality.causes = ['traced']), ['unexplained']],
    ['an emulator', (it) => (it.run.emulated = true), ['unexplained']],
    ['a 32-bit program', (it) => (it.machine.abi = 'i386'), ['Safe RET', 'unexplained']],
    [
      'a silent kernel',
      (it) => (it.machine.kernel.vulnerabilities = null),
      ['switch', 'unexplained']
    ]
  ])('%s gets no estimate of off', (_, edit, expected) => {
    const result = knownResult('Zen 3', edit);
    expect(labels(result)).toEqual(expected);
    expect(byCause(result).off).toBeNull();
    expect(isMostlyNamed(byCause(result))).toBe(false);
  });

  test('arm64 borrows nothing from x86', () => {
    const result = makeResult({ cpu: 'neoverseN1', environment: 'vm' });
    expect(byCause(result).parts.map(({ evidence }) => evidence)).toEqual(['difference', 'none']);
  });

  test('a replay that outlasts the call is not running, whatever the kernel says', () => {
    const claim = (it) => (it.machine.kernel.vulnerabilities.mds = 'Mitigation: Clear CPU buffers');
    expect(labels(knownResult('Ice Lake', claim))).toEqual(['switch', 'kernel']);
  });

  test('what the priced mitigations cannot account for stays unexplained', () => {
    const slow = knownResult('Zen 4', (it) => takes(it, 3000));
    expect(labels(slow)).toEqual(['switch', 'kernel', 'Safe RET', 'unexplained']);
  });
});

test('made-up machines with known parts get them back, and nothing that they do not run', () => {
  const kernelCode = REFERENCE.kernelCode.slice(-1);
  const kernel = kernelCode[0].cycles;
  const cost = (min, max) => fc.option(fc.integer({ min, max }), { freq: 2 });
  const known = fc.record({
    IBRS: cost(300, 1500),
    VERW: cost(100, 700),
    BHI: cost(60, 200),
    PTI: cost(382, 382)
  });
  fc.assert(
    fc.property(known, (costs) => {
      const running = Object.fromEntries(Object.entries(costs).filter(([, each]) => each));
      const result = knownResult('Skylake', ({ machine, probes }) => {
        machine.cpu.flags = ['pcid'];
        machine.kernel.vulnerabilities = {
          meltdown: costs.PTI ? 'Mitigation: PTI' : 'Not affected',
          mds: costs.VERW ? 'Mitigation: Clear CPU buffers' : 'Not affected',
          spectre_v2: `Mitigation: ${costs.IBRS ? 'IBRS' : 'Retpolines'}; BHI: ${costs.BHI ? 'SW loop' : 'Not affected'}`
        };
        probes.replay_verw.cycles = costs.VERW ?? 500;
        probes.replay_bhb_clear.cycles = costs.BHI ?? 130;
        probes.getppid_libc.cycles = 84 + kernel + sum(Object.values(running));
      });
      expect(cycles(model.byCause(result, [], { ...REFERENCE, kernelCode }))).toEqual({
        switch: 84,
        kernel,
        ...running
      });
    }),
    { seed: 1, numRuns: 100 }
  );
});

test('whatever was timed, the parts add up, none is negative, and each is inside its range', () => {
  const results = [...KNOWN_CPUS.map((name) => knownRun(name)), ...makeRuns(30)].map(
    ({ result }) => result
  );
  const ids = [
    'getppid_libc',
    'getppid_jump_back',
    'replay_verw',
    'replay_safe_ret',
    'replay_bhb_clear'
  ];
  const timings = fc.dictionary(fc.constantFrom(...ids), fc.integer({ min: 1, max: 4000 }));
  const witness = fc.record({
    evidence: fc.constantFrom('pair', 'sibling'),
    running: fc.subarray(['pti', 'verw', 'safe-ret', 'ibrs']),
    cycles: fc.integer({ min: 50, max: 3000 })
  });
  fc.assert(
    fc.property(
      fc.constantFrom(...results),
      timings,
      fc.array(witness, { maxLength: 3 }),
      (base, timed, witnesses) => {
        const probes = Object.entries(timed).map(([id, cycles]) => [
          id,
          { cycles, ns: cycles / 2 }
        ]);
        const result = { ...base, probes: { ...base.probes, ...Object.fromEntries(probes) } };
        const { parts, off } = byCause(result, witnesses);
        const running = nullCallMitigations(result.machine).map(({ id }) => id);
        expect(sum(parts, (part) => part.cycles)).toBeCloseTo(result.probes.getppid_libc.cycles);
        expect(sum(parts, (part) => part.ns)).toBeCloseTo(result.probes.getppid_libc.ns);
        expect(running).toEqual(expect.arrayContaining(parts.flatMap((part) => part.mitigations)));
        for (const { share, range } of off ? [...parts, off] : parts) {
          expect(share).toBeGreaterThan(0);
          expect(range[0] - 1e-9 <= share && share <= range[1] + 1e-9).toBe(true);
        }
      }
    ),
    { seed: 1, numRuns: 300 }
  );
});

describe('other runs as evidence', () => {
  const run = toRun(knownResult('Zen 3'));
  const lesser = (total, edit) =>
    toRun(knownResult('Zen 3', (it) => [takes(it, total), edit(it.machine)]));
  const withoutVerw = (machine) => {
    machine.id = '0123456789abcdef';
    machine.kernel.vulnerabilities.tsa = 'Vulnerable: No microcode';
  };
  const sibling = lesser(700, withoutVerw);
  const off = lesser(400, ({ kernel }) => {
    kernel.switches = ['mitigations=off'];
    kernel.vulnerabilities = { spectre_v2: 'Vulnerable', spec_rstack_overflow: 'Vulnerable' };
  });
  const seenWith = (...others) => causesOf([run], summariseAll(others))[run.id];

  test('a sibling prices the mitigation that it lacks', () => {
    const verw = seenWith(sibling).parts.find(({ label }) => label === 'VERW');
    expect(verw).toMatchObject({
      cycles: expect.closeTo(1491 - 700),
      evidence: 'sibling',
      basis: 'estimated'
    });
  });

  test.each([
    ['another kernel', (it) => (it.machine.kernel.release = '7.2.0')],
    ['another CPU model', (it) => (it.machine.cpu.model = 8)],
    ['a seccomp filter', (it) => (it.machine.environment.seccomp_mode = 2)],
    ['a disturbed run', (it) => (it.quality.disturbed = true)],
    ['a call quicker than a mode switch', (it) => takes(it, 100)],
    ['a slower call', (it) => takes(it, 1600)]
  ])('a machine with %s is no sibling', (_, edit) => {
    const result = structuredClone(sibling.result);
    edit(result);
    expect(seenWith(toRun(result))).toMatchObject(byCause(run.result));
  });

  test('the machine’s own pair outranks a sibling, and its off is measured', () => {
    const causes = seenWith(sibling, off);
    expect(causes.off).toMatchObject({ basis: 'measured', cycles: expect.closeTo(400) });
    expect(shareOf(causes, 'mitigation')).toBeCloseTo(1 - 400 / 1491);
  });

  test('the gallery’s index has the same shares as the figure', () => {
    const [row] = withCauses(summariseAll([run, off]), [run, off], REFERENCE);
    expect(row.running).toBe('safe-ret verw');
    expect(sharesByKind(row.causes)[2].share).toBeCloseTo(1 - 400 / 1491, 1);
  });

  test('each pair and sibling is predicted without itself', () => {
    const trialOf = (other) => {
      const runs = [run, other];
      return galleryTrials(
        summariseAll(runs),
        (id) => runs.find((it) => it.id === id).result,
        REFERENCE
      );
    };
    const alone = byCause(run.result);
    expect(trialOf(off)).toMatchObject([
      { off: expect.closeTo(400), predicted: { value: expect.closeTo(alone.off.cycles) } }
    ]);
    expect(trialOf(sibling)[0].predicted.value).toBeCloseTo(1491 - cycles(alone).VERW, -1);
    expect(trialOf(lesser(1300, withoutVerw)).map(isInside)).toEqual([false]);
  });
});
