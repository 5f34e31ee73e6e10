/** Reads one line of /sys/devices/system/cpu/vulnerabilities, in any kernel's spelling. */
import type { MachineFacts } from '../result/machine-schema.ts';
import { needsHistoryCleared } from './cpu-arm-features.ts';

/**
 * `running`: the kernel does something that a boot switch would stop. `standing`: protected with
 * nothing to switch, or only on behalf of guests. The line's first word does not decide this.
 */
export type Status = 'not-affected' | 'running' | 'standing' | 'vulnerable' | 'unknown';

export interface Vulnerability {
  status: Status;
  /** What follows the opening word, in lower case, split at commas and semicolons, without colons. */
  fields: string[];
}

const STANDING = new RegExp(
  '^(tsx disabled|smt disabled|microcode|avx disabled|pte inversion|vmx |split huge|vulnerable|' +
    'reduced speculation|ibpb on vmexit|clear cpu buffers vm$|etokens|xtheadvector|' +
    'indirect branch (serialisation|cache disabled)|__user pointer sanitization$|load fences)'
);
const RUNNING_THOUGH_VULNERABLE =
  /attempted|^safe ret|retpoline|^lfence|^eibrs|^unprivileged ebpf|^untrained/;

function statusOf(opening: string, separator: string, fields: string[]): Status {
  const [method = ''] = fields;
  if (opening === 'not affected') return 'not-affected';
  if (opening === 'mitigation') {
    // CSV2 is in the hardware; only the clearing of branch history beside it can be switched.
    if (method === 'csv2') return fields.includes('bhb') ? 'running' : 'standing';
    return STANDING.test(method) ? 'standing' : 'running';
  }
  return separator === ':' && RUNNING_THOUGH_VULNERABLE.test(method) ? 'running' : 'vulnerable';
}

export function readVulnerability(text: string | undefined): Vulnerability {
  const line = text?.trim().toLowerCase() ?? '';
  const match = /^(?:kvm: |processor )?(not affected|mitigation|vulnerable)\b([:;,]?)(.*)/.exec(
    line
  );
  if (!match) return { status: 'unknown', fields: [] };
  const [, opening = '', separator = '', rest = ''] = match;
  const fields = rest
    .split(/[;,]/)
    .map((field) => field.replaceAll(':', '').trim())
    .filter(Boolean);
  return { status: statusOf(opening, separator, fields), fields };
}

/** A missing file reads as unknown. Two lines mean less on some machines than they say. */
export function vulnerability(facts: MachineFacts, file: string): Vulnerability {
  const { status, fields } = readVulnerability(facts.kernel.vulnerabilities?.[file]);
  // Without the microcode for TSA, only a guest tries: its host may have it.
  if (file === 'tsa' && fields[0]?.endsWith('attempted') && facts.environment.virtualized === false)
    return { status: 'vulnerable', fields };
  if (fields[0] === 'csv2' && needsHistoryCleared(facts.cpu) === false)
    return { status: 'standing', fields };
  return { status, fields };
}

/** The value of a boot switch: the last one given, '' if it has none, undefined if absent. */
export function switchValue({ kernel }: MachineFacts, name: string): string | undefined {
  return kernel.switches?.findLast((entry) => entry.split('=')[0] === name)?.slice(name.length + 1);
}

/** A copy of sysfs with no cpuinfo still betrays x86 by its wording. */
export function archFamily(facts: MachineFacts): 'x86' | 'arm64' | 'other' {
  const { arch, kernel } = facts;
  if (arch === 'aarch64' || arch === 'armv8l') return 'arm64';
  if (arch) return /^(x86_64|i\d86)$/.test(arch) ? 'x86' : 'other';
  const wording = Object.values(kernel.vulnerabilities ?? {}).join();
  return facts.cpu.family !== null || /swapgs|IBPB|IBRS|STIBP|retpoline/i.test(wording)
    ? 'x86'
    : 'other';
}
