// Machines whose kernels do less, or more, than their reports suggest.
import { expect, test } from 'vitest';
import { MITIGATIONS } from '../../../src/lib/domain/machine/mitigations-catalogue.ts';
import { mitigationState } from '../../../src/lib/domain/machine/mitigations-state.ts';
import {
  isActive,
  replayedCycles,
  syscallMitigations
} from '../../../src/lib/domain/machine/mitigations.ts';
import { toggles } from '../../../src/lib/domain/cost/toggles.ts';
import { makeResult } from '../../fixtures/generate.ts';
import { reporting, withCycles } from './support.ts';

const row = (id) => MITIGATIONS.find((mitigation) => mitigation.id === id);
const path = (facts) => syscallMitigations(facts).map(({ id }) => id);

function arm(cpu, vulnerabilities, switches = []) {
  const facts = reporting(vulnerabilities, { cpu: 'cortexA76', flags: [], switches });
  Object.assign(facts.cpu, cpu);
  return facts;
}

test.each([
  ['Mitigation: Retpolines; IBPB: conditional; STIBP: conditional', 'stibp', 'STIBP'],
  ['Mitigation: Retpolines; IBPB: conditional; IBRS_FW; STIBP: disabled', 'ibpb', 'IBPB'],
  ['Mitigation: Retpolines, IBPB: conditional, STIBP: always-on', 'ibpb', 'IBPB'],
  ['Mitigation: Enhanced / Automatic IBRS; IBPB: conditional', 'ibpb', 'IBPB'],
  [undefined, 'indirect_branch', 'Indirect-branch control']
])('under "%s" the indirect-branch toggle is %s', (spectre_v2, name, label) => {
  const result = makeResult();
  result.machine = reporting({ spectre_v2 });
  result.toggles = { stibp: { added_ns: 6, error_ns: 1 } };
  expect(toggles(result)).toMatchObject([{ name, label, ns: 6, noisy: false }]);
  result.quality.noisy = ['stibp'];
  expect(toggles(result)).toMatchObject([{ name, noisy: true }]);
});

const PRCTL = { spec_store_bypass: 'Mitigation: Speculative Store Bypass disabled via prctl' };

test.each([
  ['a Raspberry Pi 5', { part: 0xd0b }, false],
  ['a Graviton 2 or an Altra', { part: 0xd0c }, false],
  ['a Graviton 4', { part: 0xd4f }, false],
  ['a Cobalt 100', { implementer: 0x6d, part: 0xd49 }, false],
  ['a Cortex-A72', { part: 0xd08 }, true],
  ['a ThunderX2', { implementer: 0x43, part: 0x0af }, true],
  ['an Oryon', { implementer: 0x51, part: 1, flags: ['ssbs'] }, false]
])('%s calls firmware for store bypass only if it lacks SSBS', (_, cpu, calls) => {
  expect(isActive(row('ssbd-firmware'), arm(cpu, PRCTL))).toBe(calls);
});

test('store bypass that is forced on makes no call', () => {
  expect(path(arm({ part: 0xd08 }, PRCTL, ['ssbd=force-on']))).toEqual([]);
});

test.each([
  ['a Neoverse N1', { part: 0xd0c }, true],
  ['a Neoverse V2 r0p0', { part: 0xd4f, variant: 0, revision: 0 }, true],
  ['a Neoverse V2 r0p1', { part: 0xd4f, variant: 0, revision: 1 }, false],
  ['a Cortex-A720', { part: 0xd81 }, false],
  ['a Cortex-A55 beside big cores', { part: 0xd05 }, false],
  ['another designer’s core', { implementer: 0x4e, part: 0x010 }, null]
])('%s is drawn a loop only if it is known to run one', (_, cpu, runs) => {
  expect(isActive(row('bhb'), arm(cpu, { spectre_v2: 'Mitigation: CSV2, BHB' }))).toBe(runs);
});

test('an old replay with the wrong barrier is no lower bound', () => {
  const result = withCycles({ getppid_libc: 400, replay_bhb_clear: 90 }, { cpu: 'neoverseN1' });
  result.machine.cpu.flags = ['sb'];
  expect(replayedCycles(row('bhb'), { ...result, method: 1 })).toBeNull();
  expect(replayedCycles(row('bhb'), { ...result, method: 2 })).toBe(90);
});

test('without the microcode for TSA only a guest clears buffers', () => {
  const facts = reporting({ tsa: 'Vulnerable: Clear CPU buffers attempted, no microcode' });
  expect(path(facts)).toEqual([]);
  facts.environment.virtualized = true;
  expect(path(facts)).toEqual(['verw']);
});

test.each([
  ['POWER9', 'PowerNV', '6.1.0', [], true],
  ['POWER8', 'pSeries', '5.10.0', [], true],
  ['POWER8', 'PowerNV', '6.1.0', [], false],
  ['POWER9', 'PowerNV', '6.1.0', ['no_entry_flush'], false],
  ['POWER9', 'PowerNV', '4.18.0', [], null]
])(
  '%s on %s, Linux %s with %j, flushes on the way in: %s',
  (name, platform, release, switches, runs) => {
    const facts = reporting({ meltdown: 'Mitigation: RFI Flush' }, { switches });
    facts.arch = 'ppc64le';
    facts.kernel.release = release;
    Object.assign(facts.cpu, { model_name: name, platform });
    expect(isActive(row('entry-flush'), facts)).toBe(runs);
    expect(path(facts)).toContain('rfi-flush');
  }
);

test.each([
  ['auto,no_guest_host,no_guest_guest', 'default'],
  [',no_cross_thread', 'default'],
  ['auto,no_user_kernel', 'custom']
])('a Skylake guest with mitigations=%s is %s', (value, state) => {
  const reports = {
    meltdown: 'Mitigation: PTI',
    mds: 'Mitigation: Clear CPU buffers; SMT Host state unknown',
    retbleed: 'Mitigation: IBRS',
    spectre_v2: 'Mitigation: IBRS; IBPB: conditional; STIBP: disabled; BHI: SW loop, KVM: SW loop'
  };
  const facts = reporting(reports, { cpu: 'skylake', switches: [`mitigations=${value}`] });
  expect(mitigationState(facts)).toBe(state);
  expect(path(facts)).toEqual(['pti', 'ibrs', 'bhi-loop', 'verw']);
});
