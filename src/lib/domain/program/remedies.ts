interface Remedy {
  /** Ends the figure's title. */
  verdict: string;
  step: string;
  command?: string;
}

export const REMEDIES = {
  quiet: {
    verdict: 'it hardly calls the kernel',
    step: 'There is little to gain here. Profile its own code.',
    command: 'perf record -g COMMAND'
  },
  'kernel-work': {
    verdict: 'the kernel’s time goes on work',
    step: 'It is large transfers, slow calls or page faults, and batching will not help. See where the time goes.',
    command: 'sudo perf record -g COMMAND'
  },
  unseen: {
    verdict: 'the rest could not be seen',
    step: 'Only reads and writes were counted. Watch it as root, or start it under the profiler.',
    command: 'syscost profile -o profile.json -- COMMAND'
  },
  unnamed: {
    verdict: 'count them by name to learn more',
    step: 'These counts do not name the calls, so each is priced as a null call. Real ones cost several times that.',
    command: 'strace -c -f COMMAND'
  },
  spinning: {
    verdict: 'a loop is spinning',
    step: 'It polls, finds nothing to do, and polls again, so batching is the wrong cure. Look for a zero timeout, or a descriptor that stays ready and is never served.',
    command: 'sudo strace -f -e trace=%desc -p PID'
  },
  closing: {
    verdict: 'most of them fail',
    step: 'It closes every descriptor up to the limit, open or not. Use close_range, or lower the limit.',
    command: 'ulimit -n'
  },
  failing: {
    verdict: 'most of them fail',
    step: 'Calls that fail are seldom needed. See which and why, and look for a long search path or a retry.',
    command: 'strace -f -Z COMMAND'
  },
  batch: {
    verdict: 'batching would pay',
    step: 'Buffer the reads and writes, or pipeline the requests, and measure again.'
  },
  clock: {
    verdict: 'it reads the clock through the kernel',
    step: 'That is rarely needed. Either it is a CPU-time clock, or the vDSO has fallen back. This tells which.',
    command: 'syscost check'
  },
  repeats: {
    verdict: 'it keeps asking the same thing',
    step: 'The answer seldom changes, so keep it. A library may be the one asking: find the caller.',
    command: 'strace -f -k COMMAND'
  },
  random: {
    verdict: 'it takes random bytes a few at a time',
    step: 'Fill a pool in one call, hand it out in slices, and empty it on fork.'
  },
  locks: {
    verdict: 'its threads wait for each other',
    step: 'The waiting may cost more than the calls. Find the lock.',
    command: 'sudo perf record -g -e syscalls:sys_enter_futex -p PID'
  },
  paths: {
    verdict: 'it keeps looking up paths',
    step: 'A library may be doing it. Find the path and the caller. If the path is /etc/localtime, set TZ=:/etc/localtime.',
    command: 'strace -f -k -e trace=%file COMMAND'
  },
  memory: {
    verdict: 'it keeps changing its address space',
    step: 'That costs more than is shown. Have the allocator keep its memory, or find the caller.',
    command: 'strace -f -k -e trace=%memory COMMAND'
  },
  signals: {
    verdict: 'it keeps setting signal masks',
    step: 'swapcontext and sigsetjmp do that unasked. Find the library that calls them.',
    command: 'strace -f -k -e trace=%signal COMMAND'
  },
  caller: {
    verdict: 'a buffer would not remove them',
    step: 'Find who makes the dearest call.',
    command: 'strace -f -k -e trace=NAME COMMAND'
  },
  hook: {
    verdict: 'a hook may be making every call dearer',
    step: 'A hook, such as an audit rule, a security agent or a filter, may be making every call dearer. Its time is billed to your program, whereas an agent’s own calls are billed to the agent. List the hooks.',
    command: 'sudo auditctl -l; sudo bpftool link; grep Seccomp /proc/PID/status'
  }
} satisfies Record<string, Remedy>;

export type Cause = keyof typeof REMEDIES;

export const remedyFor = (cause: Cause): Remedy => REMEDIES[cause];
