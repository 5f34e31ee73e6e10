/** The terminal has the same lists, in native-bench/src/profile/calls.c. */
const MEMBERS = {
  read: 'read readv pread64 preadv preadv2 recvfrom recvmsg',
  write: 'write writev pwrite64 pwritev pwritev2 sendto sendmsg',
  poll: 'epoll_wait epoll_pwait epoll_pwait2 poll ppoll select pselect6 sched_yield',
  clock: 'clock_gettime gettimeofday time',
  identity: 'getpid getppid gettid getuid geteuid getgid getegid uname getcwd',
  random: 'getrandom',
  lock: 'futex futex_waitv',
  path: 'stat lstat statx newfstatat access faccessat faccessat2 readlink readlinkat',
  open: 'open openat openat2',
  memory: 'mmap munmap mremap madvise mprotect brk',
  signals: 'rt_sigprocmask rt_sigaction sigaltstack'
};

/** What 32-bit machines and tracepoints call the same calls. */
const ALIASES = {
  read: 'pread recv',
  write: 'pwrite send',
  poll: '_newselect',
  clock: 'clock_gettime64',
  lock: 'futex_time64',
  path: 'newstat newlstat stat64 lstat64 fstatat fstatat64',
  memory: 'mmap2'
};

export type Kind = keyof typeof MEMBERS | 'other';

const KINDS = new Map(
  [...Object.entries(MEMBERS), ...Object.entries(ALIASES)].flatMap(([kind, names]) =>
    names.split(' ').map((name) => [name, kind as Kind])
  )
);

export const kindOf = (name: string): Kind => KINDS.get(name) ?? 'other';

export const movesBytes = (name: string): boolean => ['read', 'write'].includes(kindOf(name));
