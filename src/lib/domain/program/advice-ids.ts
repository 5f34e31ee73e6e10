import type { Advice } from './program.ts';

/** What `advice` means in a profile that has no `findings`. */
// prettier-ignore
export const ADVICE_BY_ID = new Map<string, Advice>([
  ['quiet', ['It hardly calls the kernel.', 'Profile its own code: perf record -g.']],
  ['kernel-work', ['The kernel’s time goes on work or page faults, not on many small calls.', 'See where it goes: sudo perf record -g.']],
  ['unseen', ['Its reads and writes cost little, and its other calls could not be seen.', 'Start it with syscost profile -- COMMAND.']],
  ['spinning', ['A loop polls, finds nothing to do, and polls again.', 'Look for a zero timeout, or a descriptor that stays ready.']],
  ['closing', ['It closes every descriptor up to the limit, open or not.', 'Use close_range, or lower ulimit -n.']],
  ['failing', ['Most of its calls fail.', 'See which with strace -f -Z, and look for a long search path or a retry.']],
  ['batch', ['It moves a little at a time.', 'Buffer the reads and writes, or pipeline the requests.']],
  ['clock', ['It reads the clock through the kernel.', 'That is a CPU-time clock, or the vDSO fell back: syscost check tells which.']],
  ['repeats', ['It keeps asking a question whose answer seldom changes.', 'Keep the answer.']],
  ['random', ['It asks for random bytes a few at a time.', 'Fill a pool in one call, and empty it on fork.']],
  ['locks', ['Its threads wait for each other.', 'Find the lock: sudo perf record -g -e syscalls:sys_enter_futex.']],
  ['paths', ['It keeps looking up paths.', 'Find the path and the caller: strace -f -k -e trace=%file.']],
  ['memory', ['It keeps changing its address space.', 'Have the allocator keep its memory.']],
  ['signals', ['It keeps setting signal masks, as swapcontext and sigsetjmp do.', 'Find the caller: strace -f -k -e trace=%signal.']],
  ['caller', ['Its calls matter, but a buffer would not remove them.', 'Find who makes the first in the list: strace -f -k.']],
  ['hook', ['A hook may be slowing every call.', 'List the hooks: sudo auditctl -l; sudo bpftool link.']]
]);
