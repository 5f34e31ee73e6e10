import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MITIGATIONS } from '../../../src/lib/domain/machine/mitigations-catalogue.ts';
import { pageTableIsolation } from '../../../src/lib/domain/machine/mitigations-detection.ts';
import {
  mitigationState,
  runningMitigations,
  SWITCHES
} from '../../../src/lib/domain/machine/mitigations-state.ts';
import { readVulnerability } from '../../../src/lib/domain/machine/mitigations-strings.ts';
import { syscallMitigations } from '../../../src/lib/domain/machine/mitigations.ts';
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

const CASES = readFileSync('tests/fixtures/mitigation-states.txt', 'utf8').match(/^\w.*/gm);
// Store bypass is left to each thread, on all but a few old Arm cores.
const ON_THE_PATH = MITIGATIONS.flatMap(({ switches }) => Object.keys(switches)).filter(
  (file) => file !== 'spec_store_bypass'
);

test.each(CASES)('a kernel’s reports are read: %s', (row) => {
  const [verdict, machine, boot, ...files] = row.split('|');
  const [kind, part, variant, revision] = machine.split(':');
  const facts = reporting(Object.fromEntries(files.map((file) => file.split('='))), {
    cpu: part ? 'cortexA76' : 'zen3',
    switches: boot === '-' ? null : [boot]
  });
  if (part) Object.assign(facts.cpu, { part: +part, variant: +variant, revision: +revision });
  if (kind === 'power') facts.arch = 'ppc64le';
  facts.environment.virtualized = kind === 'x86-guest';

  const state = mitigationState(facts);
  const runs = runningMitigations(facts).some((file) => ON_THE_PATH.includes(file));
  expect(['off', 'unknown'].includes(state) ? state : runs ? 'on' : 'none').toBe(verdict);
});

test('the benchmark keeps every switch that the catalogue names', () => {
  const source = readFileSync('native-bench/src/machine/kernel.c', 'utf8');
  const kept = /SWITCHES\[\] =([^;]*)/.exec(source)[1].match(/\w+/g);
  expect(kept).toEqual(expect.arrayContaining([...SWITCHES.keys()]));
});
