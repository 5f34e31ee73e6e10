/** What each instruction is for. Mitigations are known by experiment; the rest is our reading. */
import type { Stage } from './stages.ts';
import type { Step } from './steps.ts';

export const PURPOSES = {
  user: 'Your code',
  crossing: 'Trap and return',
  registers: 'Saving and restoring',
  bookkeeping: 'Bookkeeping',
  mitigation: 'Mitigations',
  work: 'What you asked for'
} as const;

export type Purpose = keyof typeof PURPOSES;

/** Locks, reference counts, permission hooks and accounting, which a handler needs around its work. */
const CHORES =
  /rcu_|lock|mutex|security_|apparmor|aa_|bpf_lsm|tomoyo|landlock|ima_|selinux|fsnotify|audit|cond_resched|rw_verify_area|f(d)?get|fput|dput|mntput|kmem_cache|memcg|check_(object|heap|stack)|_atime|wait/;
/** Landing pads, and room left for tracing and patching. */
const PADDING = ['nop', 'endbr64', 'bti', 'paciasp', 'autiasp'];

const movesRegisters = ({ mnemonic, detail }: Step) =>
  mnemonic === 'push' || mnemonic === 'pop' || (/^(stp|ldp)$/.test(mnemonic) && detail === 'stack');

export function purposeOf(step: Step, stage: Stage): Exclude<Purpose, 'mitigation'> {
  if (stage === 'call' || stage === 'back') return 'user';
  if (stage === 'vdso') return 'work';
  if (stage === 'trap' || stage === 'return') return 'crossing';
  if (movesRegisters(step)) return 'registers';
  if (PADDING.includes(step.mnemonic)) return 'bookkeeping';
  if (stage === 'save' || stage === 'restore')
    return /^(xor|mov|mrs|msr|str|ldr)$/.test(step.mnemonic) ? 'registers' : 'bookkeeping';
  if (stage === 'switch' && step.function.includes('switch_to')) return 'registers';
  return stage === 'handler' && !CHORES.test(step.function) ? 'work' : 'bookkeeping';
}
