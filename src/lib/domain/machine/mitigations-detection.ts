/** How a machine's facts show that it runs a mitigation. The catalogue's rows choose from these. */
import type { MachineFacts } from '../result/machine-schema.ts';
import { needsHistoryCleared, needsStoreBypassFirmware } from './cpu-arm-features.ts';
import { archFamily, switchValue, vulnerability } from './mitigations-strings.ts';
import { compareVersions } from './versions.ts';

/** Given the files that report the mitigation. Null when the facts do not say. */
export type Test = (facts: MachineFacts, files: string[]) => boolean | null;

const reports =
  (matches: (fields: string[]) => boolean): Test =>
  (facts, files) => {
    const known = files.map((f) => vulnerability(facts, f)).filter((v) => v.status !== 'unknown');
    if (known.length === 0) return null;
    return known.some(({ status, fields }) => status === 'running' && matches(fields));
  };

/** A file is running, and its first field matches. */
export const method = (pattern: RegExp) => reports(([first = '']) => pattern.test(first));
export const anyField = (pattern: RegExp) => reports((all) => all.some((f) => pattern.test(f)));

export function pageTableIsolation(facts: MachineFacts): boolean | null {
  const { flags } = facts.cpu;
  const { status, fields } = vulnerability(facts, 'meltdown');
  if (facts.environment.sandbox) return null;
  if (fields[0] === 'pti' || flags?.includes('pti') || flags?.includes('kaiser')) return true;
  const family = archFamily(facts);
  if (family === 'x86') return flags || status !== 'unknown' ? false : null;
  if (family !== 'arm64') return null;
  // A safe arm64 core says "Not affected" even while KASLR forces isolation on it.
  const asked = switchValue(facts, 'kpti');
  if (asked) return /^(1|on|y)/i.test(asked);
  return status === 'vulnerable' ? false : null;
}

/** The kernel has one return thunk. Safe RET replaces this one, though sysfs reports both. */
export const returnUntraining: Test = (facts, files) =>
  !method(/^safe ret$/)(facts, ['spec_rstack_overflow']) &&
  method(/^untrained return thunk/)(facts, files);

/** The warning about eBPF takes the place of the BHI field. */
export const historyLoopOnX86: Test = (facts, files) =>
  method(/unprivileged ebpf/)(facts, files) ? null : anyField(/^bhi sw loop$/)(facts, files);

/** The kernel says "BHB" whether it runs code or the core clears its own history. */
export const historyClearingOnArm: Test = (facts, files) =>
  anyField(/^(bhb|unprivileged ebpf enabled)$/)(facts, files) && needsHistoryCleared(facts.cpu);

/** Forced on, it is set once. */
export const storeBypassFirmware: Test = (facts, files) =>
  switchValue(facts, 'ssbd') !== 'force-on' &&
  method(/prctl/)(facts, files) &&
  needsStoreBypassFirmware(facts.cpu);

/** Sysfs names only the flush on return. This one came in Linux 5.10, and was backported. */
export const entryFlushOnPower: Test = (facts, files) => {
  const { cpu, kernel } = facts;
  const given = (name: string) => switchValue(facts, name) !== undefined;
  if (given('no_entry_flush')) return false;
  if (cpu.platform === 'PowerNV' && !cpu.model_name?.startsWith('POWER9')) return false;
  const onReturn = given('no_rfi_flush') ? null : method(/^rfi flush/)(facts, files);
  return onReturn && (compareVersions(kernel.release ?? '0', '5.10') >= 0 || null);
};
