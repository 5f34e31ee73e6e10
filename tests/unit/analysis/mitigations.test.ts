import { expect, test } from 'vitest';
import {
  mitigationState,
  pageTableIsolation
} from '../../../src/lib/analysis/mitigations-state.ts';
import { readVulnerability } from '../../../src/lib/analysis/mitigations-strings.ts';
import { syscallMitigations } from '../../../src/lib/analysis/mitigations.ts';
import { reporting } from './support.ts';

test.each([
  ['Not affected', 'not-affected'],
  ['Vulnerable', 'vulnerable'],
  ['Vulnerable; SMT vulnerable', 'vulnerable'],
  ['Processor vulnerable', 'vulnerable'],
  ['Mitigation: PTI', 'running'],
  ['Vulnerable: Clear CPU buffers attempted, no microcode', 'running'],
  ['Vulnerable: Safe RET, no microcode', 'running'],
  ['Mitigation: Clear CPU buffers: VM', 'standing'],
  ['Mitigation: IBPB on VMEXIT only', 'standing'],
  ['Mitigation: Vulnerable, KVM: Not affected', 'standing'],
  ['KVM: Mitigation: VMX disabled', 'standing'],
  ['Unknown: Dependent on hypervisor status', 'unknown'],
  ['Words of a later kernel', 'unknown'],
  [undefined, 'unknown']
])('%s reads as %s', (text, status) => expect(readVulnerability(text).status).toBe(status));

test.each([
  ['spectre_v2', 'Mitigation: Full generic retpoline, IBPB, IBRS_FW', ['retpoline']],
  ['spectre_v2', 'Mitigation; Retpolines; IBPB conditional; IBRS_FW', ['retpoline']],
  ['spectre_v2', 'Mitigation: Full AMD retpoline', ['lfence']],
  ['spectre_v2', 'Mitigation: IBRS; IBPB: conditional', ['ibrs']],
  ['spectre_v2', 'Mitigation: Enhanced IBRS, IBPB: conditional', []],
  ['spectre_v2', 'Mitigation: Enhanced / Automatic IBRS; BHI: SW loop, KVM: SW loop', ['bhi-loop']],
  ['spectre_v2', 'Mitigation: Enhanced / Automatic IBRS; BHI: Vulnerable, KVM: SW loop', []],
  ['spec_rstack_overflow', 'Vulnerable: Microcode, no safe RET', []],
  ['spec_rstack_overflow', 'Mitigation: safe RET', ['safe-ret']],
  ['tsa', 'Mitigation: Clear CPU buffers: user/kernel boundary', ['verw']],
  ['tsa', 'Mitigation: Clear CPU buffers: VM', []]
])('%s saying "%s" puts %j in the path', (file, text, ids) => {
  expect(syscallMitigations(reporting({ [file]: text })).map(({ id }) => id)).toEqual(ids);
});

test('one VERW serves every leak that needs it', () => {
  const clear = 'Mitigation: Clear CPU buffers; SMT vulnerable';
  expect(syscallMitigations(reporting({ mds: clear, tsx_async_abort: clear }))).toHaveLength(1);
});

const RETPOLINES = 'Mitigation: Retpolines';
test.each([
  ['nothing reported', 'unknown', null, ['mitigations=off']],
  ['a CPU that is not affected', 'default', { meltdown: 'Not affected' }, ['mitigations=off']],
  ['the defaults', 'default', { spectre_v2: RETPOLINES }, ['mitigations=auto,nosmt']],
  ['missing microcode', 'default', { spectre_v2: RETPOLINES, tsa: 'Vulnerable: No microcode' }, []],
  ['the switch', 'off', { spectre_v2: 'Vulnerable; IBPB: disabled' }, ['mitigations=off']],
  ['sysfs alone', 'off', { spectre_v2: 'Vulnerable', meltdown: 'Vulnerable' }, null],
  ['one switch', 'custom', { spectre_v2: RETPOLINES, meltdown: 'Vulnerable' }, ['nopti']],
  ['a needless switch', 'default', { spectre_v2: RETPOLINES, meltdown: 'Not affected' }, ['nopti']],
  ['a switch that was ignored', 'default', { spectre_v2: RETPOLINES }, ['mitigations=off']]
])('%s is %s', (_, state, vulnerabilities, switches) => {
  expect(mitigationState(reporting(vulnerabilities, { switches }))).toBe(state);
});

test('page-table isolation is claimed or denied only on evidence', () => {
  expect(pageTableIsolation(reporting({ meltdown: 'Mitigation: PTI' }))).toBe(true);
  expect(pageTableIsolation(reporting({ meltdown: 'Not affected' }))).toBe(false);
  expect(pageTableIsolation(reporting(null, { flags: null }))).toBeNull();
  // KASLR can force it on an arm64 core that says this.
  expect(
    pageTableIsolation(reporting({ meltdown: 'Not affected' }, { cpu: 'cortexA76' }))
  ).toBeNull();
});
