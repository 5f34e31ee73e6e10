import { expect, test } from 'vitest';
import { findPairs, whatWasSwitched } from '../../../src/lib/domain/crowd/pairs.ts';
import { summarise } from '../../../src/lib/domain/crowd/summary.ts';
import * as unpaired from '../../../src/lib/domain/crowd/unpaired.ts';
import { makePair, makeRun, toRun } from '../../fixtures/generate.ts';

const whyNotPaired = (a, b) => unpaired.whyNotPaired(summarise(toRun(a)), summarise(toRun(b)));

const MACHINE = { cpu: 'skylake', environment: 'bare-metal', machineId: '0123456789abcdef' };

test('two boots of one machine pair in either order', () => {
  const { on, off } = makePair(MACHINE);
  const pair = { on: toRun(on), off: toRun(off) };
  expect(findPairs([pair.on, pair.off])).toEqual([pair]);
  expect(findPairs([pair.off, pair.on])).toEqual([pair]);
  expect([whyNotPaired(on, off), whyNotPaired(off, on)]).toEqual([[], []]);
  expect(whatWasSwitched(on, off)).toBe('mitigations=off');
});

test.each([
  ['machine ids differ', ({ machine }) => (machine.id = 'f'.repeat(16))],
  ['CPU models differ', ({ machine }) => (machine.cpu.model = 106)],
  ['steppings, cores or caches', ({ machine }) => (machine.cpu.count = 64)],
  ['contradicts itself', ({ run }) => (run.pinned = false)],
  ['is slower', ({ probes }) => Object.assign(probes.getppid_libc, { ns: 900, cycles: 2700 })],
  ['kernels differ', ({ machine }) => (machine.kernel.release = '7.0.1')],
  ['environments differ', ({ machine }) => (machine.environment.virtualized = true)],
  ['environments differ', ({ run }) => (run.guest = true)],
  ['kinds of core differ', ({ machine }) => (machine.cpu.core_type = 'efficiency')],
  ['microcode versions differ', ({ machine }) => (machine.cpu.microcode = '0x1')],
  ['seccomp states differ', ({ machine }) => (machine.environment.seccomp_mode = 2)],
  ['methods differ', (result) => (result.method = 2)],
  ['architectures differ (x86_64 and i386 on x86_64)', ({ machine }) => (machine.abi = 'i386')],
  ['SMT states differ (on and off)', ({ machine }) => (machine.cpu.smt = false)],
  ['governors differ', ({ machine }) => (machine.cpu.governor = 'powersave')],
  ['clock sources differ', ({ machine }) => (machine.kernel.clocksource = 'hpet')],
  ['was disturbed', ({ quality }) => (quality.disturbed = true)],
  ['does not report', ({ machine }) => (machine.kernel.vulnerabilities = null)]
])('two runs that do not pair are told the one reason: %s', (reason, spoil) => {
  const { on, off } = makePair(MACHINE);
  spoil(off);
  expect(findPairs([toRun(on), toRun(off)])).toEqual([]);
  expect(whyNotPaired(on, off)).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ['default', 'same mitigations are on'],
  ['off', 'off in both']
])('two %s boots are no pair', (mitigations, reason) => {
  const [a, b] = ['2026-01-01T00:00:00Z', '2026-02-01T00:00:00Z'].map((date) =>
    makeRun({ ...MACHINE, mitigations, date })
  );
  expect(findPairs([a, b])).toEqual([]);
  expect(whyNotPaired(a.result, b.result)[0]).toContain(reason);
});

test('a typical undisturbed run stands for each side, whatever its date', () => {
  const run = (month, ns, options) =>
    makeRun({ ...MACHINE, ns, date: `2026-0${month}-01T00:00:00Z`, ...options });
  const [on, off] = [run(2, 500), run(4, 100, { mitigations: 'off' })];
  const others = [
    run(1, 490),
    run(3, 700),
    run(5, 130, { mitigations: 'off' }),
    run(6, 495, { disturbed: true })
  ];
  expect(findPairs([...others, off, on])).toEqual([{ on, off }]);
});

/** A boot whose kernel reports these mitigations as running, and the others as off. */
function bootWith(running, switches = []) {
  const state = (file) => [file, running.includes(file) ? 'Mitigation: on' : 'Vulnerable'];
  const vulnerabilities = Object.fromEntries(['retbleed', 'tsa', 'vmscape'].map(state));
  return makeRun({
    ...MACHINE,
    edit: ({ machine }) => Object.assign(machine.kernel, { vulnerabilities, switches })
  });
}

test('fewer mitigations are no pair when one of them is new', () => {
  const [more, fewer] = [bootWith(['retbleed', 'tsa']), bootWith(['vmscape'])];
  expect(findPairs([more, fewer])).toEqual([]);
  expect(whyNotPaired(more.result, fewer.result)[0]).toContain('that the other lacks');
});

test('the default boot is the on side, even beside a hardened one', () => {
  const hardened = bootWith(['retbleed', 'tsa'], ['tsa=on']);
  const [on, off] = [bootWith(['retbleed']), bootWith([], ['mitigations=off'])];
  expect(findPairs([hardened, on, off])).toEqual([{ on, off }]);
});

test('the kinds of core in one Arm chip are one machine, but no pair', () => {
  const { on, off } = makePair(MACHINE);
  Object.assign(on.machine.cpu, { core_type: 'performance', part: 0xd0b });
  Object.assign(off.machine.cpu, { core_type: 'efficiency', part: 0xd05 });
  expect(whyNotPaired(on, off)).toEqual([expect.stringContaining('kinds of core differ')]);
});

test('a second seccomp filter is another state', () => {
  const { on, off } = makePair(MACHINE);
  Object.assign(on.machine.environment, { seccomp_mode: 2, seccomp_filters: 1 });
  Object.assign(off.machine.environment, { seccomp_mode: 2, seccomp_filters: 2 });
  expect(whyNotPaired(on, off)).toEqual([expect.stringContaining('one filter and 2 filters')]);
});
