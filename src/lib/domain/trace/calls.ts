/** The calls that can be traced. The guest makes them in native-bench/guest/calls.c. */
export const CALLS = {
  getppid: { name: 'getppid', does: 'Asks for the parent’s process id: next to no work.' },
  invalid: { name: 'an invalid number', does: 'Asks for a call that does not exist.' },
  read: { name: 'a one-byte read', does: 'Reads one byte from /dev/zero.' },
  'read-blocking': {
    name: 'a read that blocks',
    does: 'Reads an empty pipe and sleeps. The trace ends in another process, whose own read returns.'
  },
  stat: { name: 'stat', does: 'Looks up a cached file in the root folder.' },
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

export type CallId = keyof typeof CALLS;
export const CALL_IDS = Object.keys(CALLS) as CallId[];
export const NULL_CALL = 'getppid' satisfies CallId;
