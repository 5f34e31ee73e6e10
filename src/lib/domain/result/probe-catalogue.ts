/** Every probe, sweep and toggle that `syscost list` names. A result may hold others too. */
import { WIPE_FAMILIES } from './wipe-structures.ts';

interface Probe {
  label: string;
  /** Every operation enters the kernel, so none can be faster than a mode switch. */
  crosses?: true;
}

const LANGUAGE_OPERATIONS = {
  time: 'read the time',
  getpid: 'getpid',
  stat: 'stat a file',
  open: 'open and close a file',
  list: 'make a list',
  loop: 'a one-item loop',
  eval: 'eval of an empty string'
};

const inLanguage = <Prefix extends string>(prefix: Prefix, name: string) =>
  Object.fromEntries(
    Object.entries(LANGUAGE_OPERATIONS).map(([id, does]) => [
      `${prefix}_${id}`,
      { label: `${name}: ${does}` }
    ])
  ) as Record<`${Prefix}_${keyof typeof LANGUAGE_OPERATIONS}`, Probe>;

const bothWays = <Call extends string>(call: Call) =>
  ({
    [`${call}_vdso`]: { label: `${call}, through libc` },
    [`${call}_trap`]: { label: `${call}, forced into the kernel`, crosses: true }
  }) as Record<`${Call}_${'vdso' | 'trap'}`, Probe>;

export const PROBE_GROUPS = {
  'Null calls': {
    getppid_libc: { label: 'getppid (the headline)', crosses: true },
    getppid_inline: { label: 'getppid, inline', crosses: true },
    getppid_jump_back: { label: 'getppid, through a wrapper that jumps back', crosses: true },
    getpid_libc: { label: 'getpid', crosses: true },
    getpid_inline: { label: 'getpid, inline', crosses: true },
    close_bad_fd: { label: 'close(-1)', crosses: true },
    invalid_number: { label: 'an invalid call number', crosses: true }
  },
  'Real work': {
    read_1b: { label: 'read one byte', crosses: true },
    write_1b: { label: 'write one byte', crosses: true },
    stat: { label: 'stat a file', crosses: true },
    open_close: { label: 'open and close a file', crosses: true },
    pipe: { label: 'a byte through a pipe', crosses: true },
    tcp_read: { label: 'read from a TCP socket' },
    tcp_write: { label: 'write to a TCP socket' },
    tcp_round_trip: { label: 'a TCP round trip on loopback', crosses: true },
    tcp_accept: { label: 'connect, accept and close on loopback', crosses: true },
    unix_socket: { label: 'a byte through a Unix socket', crosses: true },
    mmap_munmap: { label: 'mmap and munmap', crosses: true },
    futex_wake: { label: 'a futex wake, with nobody waiting', crosses: true },
    futex_handoff: { label: 'a futex handoff', crosses: true },
    sched_yield: { label: 'sched_yield', crosses: true },
    signal: { label: 'send and handle a signal', crosses: true },
    thread_start: { label: 'start and join a thread', crosses: true },
    fsync: { label: 'append a line and fsync', crosses: true },
    fork_exec: { label: 'fork and exec', crosses: true },
    epoll_wait: { label: 'epoll_wait', crosses: true }
  },
  'For scale': {
    function_call: { label: 'a function call' },
    malloc_free: { label: 'malloc and free' },
    cache_miss: { label: 'a cache miss' },
    page_fault: { label: 'a page fault' },
    context_switch: { label: 'a context switch' }
  },
  Breakdown: {
    way_in: { label: 'kernel entry' },
    way_out: { label: 'kernel exit, from the timestamp on' },
    replay_registers: { label: 'replay: save and restore registers' },
    replay_indirect_call: { label: 'replay: a plain indirect call' },
    replay_retpoline: { label: 'replay: a retpoline' },
    replay_plain_ret: { label: 'replay: a plain return' },
    replay_safe_ret: { label: 'replay: Safe RET' },
    replay_bhb_clear: { label: 'replay: clear branch history' },
    replay_verw: { label: 'replay: VERW' }
  },
  'Skipping the kernel': {
    ...bothWays('clock_gettime'),
    ...bothWays('gettimeofday'),
    ...bothWays('time'),
    ...bothWays('getcpu'),
    gettid: { label: 'gettid', crosses: true },
    gettid_cached: { label: 'a cached thread id' },
    getrandom_token: { label: 'getrandom for each token' },
    getrandom_pooled: { label: 'a token from a pool' }
  },
  'Making fewer calls': {
    file_read_sequential: { label: 'read a file in order' },
    file_mmap_sequential: { label: 'mmap a file, in order' },
    file_read_random: { label: 'read a file at random' },
    file_mmap_random: { label: 'mmap a file, at random' },
    log_line_write: { label: 'a write for each log line' },
    log_line_buffered: { label: 'a buffered log line' }
  },
  Languages: {
    ...inLanguage('perl', 'Perl'),
    ...inLanguage('python', 'Python'),
    python_ctypes_getpid: { label: 'Python: getpid through ctypes' },
    python_ctypes_overhead: { label: 'Python: an empty ctypes call' }
  }
} satisfies Record<string, Record<string, Probe>>;

/** Sweeps that answer one question together, the baseline first. `line` names one in a chart. */
export const SWEEP_FAMILIES = {
  Copying: {
    copy_file: { label: 'copy a file in the page cache', line: 'A file' },
    copy_zero: { label: 'copy /dev/zero to /dev/null', line: '/dev/zero' }
  },
  'Writing in batches': {
    write_loop: { label: 'a loop of write', line: 'write' },
    writev: { label: 'writev' },
    io_uring: { label: 'io_uring' },
    io_uring_sqpoll: { label: 'io_uring with SQPOLL', line: 'SQPOLL' }
  },
  'Reading in batches': {
    read_loop: { label: 'a loop of read', line: 'read' },
    readv: { label: 'readv' }
  },
  'Sending in batches': {
    sendto_loop: { label: 'a loop of sendto', line: 'sendto' },
    sendmmsg: { label: 'sendmmsg' }
  },
  'A walk over pages': {
    after_pages_alone: { label: 'a walk over pages', line: 'alone' },
    after_pages_with_call: { label: 'a walk over pages, with a call', line: 'with a call' }
  },
  'A run of branches': {
    after_branches_alone: { label: 'a run of branches', line: 'alone' },
    after_branches_with_call: { label: 'a run of branches, with a call', line: 'with a call' }
  },
  ...WIPE_FAMILIES
} satisfies Record<string, Record<string, { label: string; line?: string }>>;

export const TOGGLES = {
  control: { label: 'Control', meaning: 'nothing changed' },
  ssbd: { label: 'SSBD', meaning: 'no loads ahead of stores' },
  stibp: { label: 'STIBP', meaning: 'no predictions shared with the sibling thread' },
  seccomp_constant: { label: 'Constant seccomp filter', meaning: 'decides by call number' },
  seccomp_arguments: { label: 'Argument seccomp filter', meaning: 'runs on every call' }
};

type IdsIn<Table> = { [Heading in keyof Table]: keyof Table[Heading] }[keyof Table];
export type ProbeId = IdsIn<typeof PROBE_GROUPS>;

/** The probes and sweeps by id. */
export const CATALOGUE = new Map<string, Probe & { line?: string }>(
  Object.values({ ...PROBE_GROUPS, ...SWEEP_FAMILIES }).flatMap(Object.entries)
);
