// Enough of Linux's calls to tell a list of calls from a list of processes.
const COMMON_CALLS = new Set(
  `accept accept4 access arch_prctl bind bpf brk chdir chmod chown clock_getres clock_gettime
  clock_nanosleep clone clone3 close close_range connect copy_file_range dup dup2 dup3 epoll_create1
  epoll_ctl epoll_pwait epoll_pwait2 epoll_wait eventfd2 execve exit exit_group faccessat faccessat2
  fadvise64 fallocate fchmod fchown fcntl fcntl64 fdatasync flock fork fstat fstat64 fstatfs fsync
  ftruncate futex getcpu getcwd getdents getdents64 getegid geteuid getgid getpeername getpgrp getpid
  getppid getrandom getrlimit getrusage getsockname getsockopt gettid gettimeofday getuid getxattr
  inotify_add_watch io_getevents io_submit io_uring_enter ioctl kill lgetxattr listen lseek lstat
  madvise membarrier mkdir mmap mmap2 mprotect mremap msync munmap nanosleep newfstat newfstatat
  newlstat newstat newuname open openat perf_event_open pipe pipe2 poll ppoll prctl pread64 preadv
  prlimit64 pselect6 pwrite64 pwritev read readlink readlinkat readv recv recvfrom recvmmsg recvmsg
  rename restart_syscall rmdir rseq rt_sigaction rt_sigprocmask rt_sigreturn sched_getaffinity
  sched_yield select semop send sendfile sendfile64 sendmmsg sendmsg sendto set_robust_list
  set_tid_address setitimer setsockopt shutdown sigaltstack socket socketpair splice stat stat64
  statfs statx sysinfo tgkill time timerfd_settime times umask uname unlink unlinkat vfork wait4
  waitid write writev`.split(/\s+/)
);

/** Tracepoints are named after the kernel's functions, which for these is not the call's name. */
const KERNEL_NAMES = new Map([
  ['newstat', 'stat'],
  ['newlstat', 'lstat'],
  ['newfstat', 'fstat'],
  ['newuname', 'uname'],
  ['sendfile64', 'sendfile'],
  ['umount', 'umount2']
]);

export const isCommonCall = (name: string) => COMMON_CALLS.has(name);

export const isCallName = (name = '') => /^[a-z_][a-z\d_]{1,47}$/.test(name);

/** The call behind a tracepoint or a kernel function, and which end of it was counted. */
export function probedCall(probe: string): { name: string; end: 'entry' | 'exit' } | null {
  const [, tracepointEnd, traced] = /(?:^|syscalls:)sys_(enter|exit)_(\w+)$/.exec(probe) ?? [];
  const [, probed] =
    /(?:^|:)(?:__(?:x64|ia32|arm64)_)?sys_(?!enter$|exit$)(\w+)$/.exec(probe) ?? [];
  const name = traced ?? probed;
  if (!name) return null;
  const returning = tracepointEnd === 'exit' || /^(kret|fexit)/.test(probe);
  return { name: KERNEL_NAMES.get(name) ?? name, end: returning ? 'exit' : 'entry' };
}
