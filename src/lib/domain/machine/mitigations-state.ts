/** Whether a machine's mitigations are on. What sysfs reports decides; boot switches explain. */
import type { MachineFacts } from '../result/machine-schema.ts';
import { MITIGATIONS } from './mitigations-catalogue.ts';
import { archFamily, switchValue, vulnerability } from './mitigations-strings.ts';

export type MitigationState = 'default' | 'off' | 'custom' | 'unknown';

/** The files and switches of what has no row in the catalogue. */
const UNLISTED = {
  meltdown: ['no_uaccess_flush'],
  spectre_v1: ['nospectre_v1'],
  spectre_v2: ['spectre_v2_user', 'noibpb', 'nobp'],
  spec_store_bypass: ['spec_store_bypass_disable', 'nospec_store_bypass_disable', 'no_stf_barrier'],
  mmio_stale_data: ['mmio_stale_data'],
  vmscape: ['vmscape']
};

const BY_FILE = [...MITIGATIONS.map(({ switches }) => switches), UNLISTED].flatMap(
  Object.entries<string[]>
);

/** The files that `mitigations=off` changes in the kernel itself. */
const FILES = [...new Set(BY_FILE.map(([file]) => file))];

/** Microcode and guest protections: switching one is a custom setting, but none decides "off". */
const SIDE_SWITCHES = ['l1tf', 'srbds', 'gather_data_sampling'];

/** Each switch's name, and the file that shows its effect. */
export const SWITCHES = new Map([
  ...BY_FILE.flatMap(([file, all]) => all.map((one) => [one.replace(/=.*/, ''), file] as const)),
  ...SIDE_SWITCHES.map((name) => [name, name] as const)
]);

/** Words of `mitigations=` that leave a syscall as it is: they concern guests and sibling threads. */
const KEEP_THE_PATH = ['', 'auto', 'nosmt', 'no_guest_host', 'no_guest_guest', 'no_cross_thread'];

/** On x86 these say a bare "Vulnerable" only by choice, never for want of microcode. */
const DELIBERATE_ON_X86 = ['meltdown', 'spectre_v1', 'spectre_v2', 'mds'];

const filesThatAre = (facts: MachineFacts, status: string): string[] =>
  FILES.filter((file) => vulnerability(facts, file).status === status);

/** The files whose mitigation is running, for telling which of two boots has more. */
export const runningMitigations = (facts: MachineFacts): string[] => filesThatAre(facts, 'running');

function isUnprotected(facts: MachineFacts, file: string): boolean {
  const { status, fields } = vulnerability(facts, file);
  return status === 'vulnerable' || fields.includes('but not bhb');
}

/** Switches that ask for other than the default. Turning off what a CPU never needed is not one. */
export function customSwitches(facts: MachineFacts): string[] {
  const specific = [...SWITCHES].flatMap(([name, file]) => {
    const value = switchValue(facts, name);
    if (value === undefined || /^auto(,nosmt)?$/.test(value)) return [];
    const disables = /^(|off|0|force-off)$/.test(value);
    if (disables && vulnerability(facts, file).status === 'not-affected') return [];
    return [value ? `${name}=${value}` : name];
  });
  const all = switchValue(facts, 'mitigations') ?? '';
  if (all.split(',').every((word) => KEEP_THE_PATH.includes(word))) return specific;
  return [`mitigations=${all.startsWith('off') ? 'off' : all}`, ...specific];
}

export function mitigationState(facts: MachineFacts): MitigationState {
  if (facts.environment.sandbox || filesThatAre(facts, 'unknown').length === FILES.length)
    return 'unknown';

  const x86 = archFamily(facts) === 'x86';
  const switches = customSwitches(facts);
  const askedOff = switches.includes('mitigations=off');
  const unprotected = FILES.filter((file) => isUnprotected(facts, file));
  const deliberate = x86 && unprotected.some((file) => DELIBERATE_ON_X86.includes(file));
  // On arm64, KASLR keeps page-table isolation whatever the switch says.
  const running = runningMitigations(facts).filter(
    (file) => !(askedOff && file === 'meltdown' && archFamily(facts) === 'arm64')
  );

  // Either the CPU needs nothing, or the kernel is too old to know the switch.
  if (unprotected.length === 0) return switches.length > Number(askedOff) ? 'custom' : 'default';
  if (running.length === 0 && (askedOff || deliberate)) return 'off';
  if (switches.length > 0 || deliberate) return 'custom';
  // An Arm board without the firmware looks just like one switched off.
  return running.length === 0 && facts.kernel.switches === null ? 'unknown' : 'default';
}
