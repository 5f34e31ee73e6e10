/** What the benchmark's ids are called on the site. An id that is not here shows as it is. */

const LANGUAGE_OPERATIONS = {
  time: 'read the time',
  getpid: 'getpid',
  stat: 'stat a file',
  open: 'open and close a file',
  list: 'make a list',
  loop: 'a one-item loop',
  eval: 'an empty eval'
};

const inLanguage = (prefix: string, name: string): Record<string, string> =>
  Object.fromEntries(
    Object.entries(LANGUAGE_OPERATIONS).map(([id, label]) => [
      `${prefix}_${id}`,
      `${name}: ${label}`
    ])
  );

const bothWays = (call: string): Record<string, string> => ({
  [`${call}_vdso`]: `${call}, through libc`,
  [`${call}_trap`]: `${call}, forced into the kernel`
});

export const PROBE_GROUPS: Record<string, Record<string, string>> = {
  'Null calls': {
    getppid_libc: 'getppid (the headline)',
    getppid_inline: 'getppid, inline',
    getpid_libc: 'getpid',
    getpid_inline: 'getpid, inline',
    close_bad_fd: 'close(-1)',
    invalid_number: 'an invalid call number'
  },
  'Real work': {
    read_1b: 'read one byte',
    write_1b: 'write one byte',
    stat: 'stat a file',
    open_close: 'open and close a file',
    pipe: 'a byte through a pipe',
    tcp_read: 'read from a TCP socket',
    epoll_wait: 'epoll_wait'
  },
  'For scale': {
    function_call: 'a function call',
    malloc_free: 'malloc and free',
    cache_miss: 'a cache miss',
    page_fault: 'a page fault',
    context_switch: 'a context switch'
  },
  Breakdown: {
    way_in: 'the way in',
    way_out: 'the way out',
    replay_registers: 'replay: save and restore registers',
    replay_indirect_call: 'replay: a plain indirect call',
    replay_retpoline: 'replay: a retpoline',
    replay_plain_ret: 'replay: a plain return',
    replay_safe_ret: 'replay: Safe RET',
    replay_bhb_clear: 'replay: clear branch history',
    replay_verw: 'replay: VERW'
  },
  'Not crossing': {
    ...bothWays('clock_gettime'),
    ...bothWays('gettimeofday'),
    ...bothWays('time'),
    ...bothWays('getcpu'),
    gettid: 'gettid',
    gettid_cached: 'a cached thread id',
    getrandom_token: 'getrandom for each token',
    getrandom_pooled: 'a token from a pool'
  },
  'Crossing less': {
    file_read_sequential: 'read a file in order',
    file_mmap_sequential: 'mmap a file, in order',
    file_read_random: 'read a file at random',
    file_mmap_random: 'mmap a file, at random',
    log_line_write: 'a write for each log line',
    log_line_buffered: 'a buffered log line'
  },
  Languages: {
    ...inLanguage('perl', 'Perl'),
    ...inLanguage('python', 'Python'),
    python_ctypes_getpid: 'Python: getpid through ctypes',
    python_ctypes_overhead: 'Python: an empty ctypes call'
  }
};

const SWEEP_LABELS = {
  copy_file: 'copy a cached file',
  copy_zero: 'copy /dev/zero to /dev/null',
  write_loop: 'a loop of write',
  writev: 'writev',
  read_loop: 'a loop of read',
  readv: 'readv',
  sendto_loop: 'a loop of sendto',
  sendmmsg: 'sendmmsg',
  io_uring: 'io_uring',
  io_uring_sqpoll: 'io_uring with SQPOLL',
  after_pages_alone: 'a walk over pages',
  after_pages_with_call: 'a walk over pages, with a call',
  after_branches_alone: 'a run of branches',
  after_branches_with_call: 'a run of branches, with a call'
};

const LABELS = new Map([...Object.values(PROBE_GROUPS), SWEEP_LABELS].flatMap(Object.entries));

/** The name of a probe or a sweep. */
export const probeLabel = (id: string): string => LABELS.get(id) ?? id;
