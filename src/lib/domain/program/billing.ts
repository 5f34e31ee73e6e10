import type { Result } from '../result/schema.ts';

/**
 * The share of a loop of null calls that is billed as user time. The kernel bills by where its timer
 * finds the thread, as the CPU clock's samples do; a cycle counter sees what the timer cannot.
 */
export function billedAsUser({ sampled }: Result): number | null {
  if (sampled?.event !== 'cpu-clock') return null;
  return sampled.after_syscall_share + sampled.other_user_share;
}
