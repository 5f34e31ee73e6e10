/** How a machine's facts show that it runs a mitigation. The catalogue's rows choose from these. */
import type { MachineFacts } from '../result/machine-schema.ts';
import { archFamily, switchValue, vulnerability } from './mitigations-strings.ts';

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

/** The warning about eBPF takes the place of the BHI field. */
export const historyLoopOnX86: Test = (facts, files) =>
  method(/unprivileged ebpf/)(facts, files) ? null : anyField(/^bhi sw loop$/)(facts, files);

export const historyClearingOnArm = anyField(/^(bhb|unprivileged ebpf enabled)$/);

export const storeBypassFirmware: Test = (facts, files) =>
  method(/prctl/)(facts, files) && (facts.cpu.flags ? !facts.cpu.flags.includes('ssbs') : null);
