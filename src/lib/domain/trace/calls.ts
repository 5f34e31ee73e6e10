/** The calls that can be traced. The guest makes them in native-bench/guest/calls.c. */

/** These are also traced with each mitigation off alone. */
const STUDIED = {
  getppid: { name: 'getppid', does: 'Asks for the parent’s process id: next to no work.' },
  invalid: { name: 'an invalid number', does: 'Asks for a call that does not exist.' },
  read: { name: 'a one-byte read', does: 'Reads one byte from /dev/zero.' },
  'read-blocking': {
    name: 'a read that blocks',
    does: 'Reads an empty pipe and sleeps. The trace ends in another process, whose own read returns.'
  },
  stat: { name: 'stat', does: 'Looks up /dev/null.' },
  'clock-vdso': {
    name: 'the clock, through the vDSO',
    does: 'Reads the monotonic clock without entering the kernel.'
  },
  'seccomp-constant': {
    name: 'getppid under a constant filter',
    does: 'Passes a seccomp filter that reads only the call’s number, so its decision is cached.'
  },
  'seccomp-argument': {
    name: 'getppid under an argument filter',
    does: 'Passes a seccomp filter that reads an argument, so it has to run.'
  }
} as const;

/** The rest of the price list's everyday calls, each made as the benchmark's probe makes it. */
// prettier-ignore
const EVERYDAY = {
  write: { name: 'a one-byte write', does: 'Writes one byte to /dev/null.' },
  open: { name: 'open', does: 'Opens /dev/null.' },
  close: { name: 'close', does: 'Closes /dev/null.' },
  'read-4k': { name: 'a 4 KiB read', does: 'Reads the next page of a cached file on ext4.' },
  'write-4k': { name: 'a 4 KiB write', does: 'Overwrites a cached page of a file on ext4.' },
  'write-line': { name: 'a write to a log', does: 'Appends 64 bytes to a file on ext4.' },
  'pipe-write': { name: 'a write to a pipe', does: 'Puts one byte into an empty pipe.' },
  'pipe-read': { name: 'a read from a pipe', does: 'Takes the one byte that is waiting.' },
  'unix-write': { name: 'a write to a Unix socket', does: 'Sends one byte on a stream socket.' },
  'unix-read': { name: 'a read from a Unix socket', does: 'Takes the one byte that is waiting.' },
  'tcp-write': { name: 'a write to a TCP socket', does: 'Sends one byte on loopback, and delivers it.' },
  'tcp-read': { name: 'a read from a TCP socket', does: 'Takes one of the bytes that are waiting.' },
  'epoll-wait': { name: 'epoll_wait', does: 'Finds one pipe ready.' },
  'futex-wake': { name: 'a futex wake', does: 'Finds nobody waiting.' }
} as const;

export const CALLS = { ...STUDIED, ...EVERYDAY };

export type CallId = keyof typeof CALLS;
export const CALL_IDS = Object.keys(CALLS) as CallId[];
export const STUDIED_CALLS = Object.keys(STUDIED) as CallId[];
export const NULL_CALL = 'getppid' satisfies CallId;
