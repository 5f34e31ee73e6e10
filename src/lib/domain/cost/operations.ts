/** The rows of the price list, in plain words. */
import type { ProbeId } from '../result/probe-catalogue.ts';

export interface Operation {
  label: string;
  note: string;
  /** System calls in one operation, or why they cannot be counted. */
  calls: number | 'varies' | 'no call' | 'a fault';
  /** Most of its time is spent asleep, with the core free for other work. */
  waits?: true;
}

const row = (label: string, note: string, calls: Operation['calls']) => ({ label, note, calls });

export const OPERATIONS = {
  function_call: row('Function call', 'for scale', 'no call'),
  clock_gettime_vdso: row('Read the clock', 'needs no system call', 'no call'),
  cache_miss: row('Cache miss', 'for scale', 'no call'),
  getppid_libc: row('Null call', 'getppid', 1),
  write_1b: row('Write a byte', 'to /dev/null', 1),
  read_1b: row('Read a byte', 'from /dev/zero', 1),
  futex_wake: row('Futex wake', 'nobody waiting', 1),
  epoll_wait: row('Poll for events', 'epoll_wait, one ready', 1),
  sched_yield: row('Yield the core', 'sched_yield, alone', 1),
  file_read_sequential: row('Read 4 KiB of a file', 'from the page cache', 1),
  log_line_write: row('Append a line to a file', 'to the page cache', 1),
  stat: row('Look up a file', 'stat of /dev/null', 1),
  pipe: row('Pipe', 'a byte in and out', 2),
  page_fault: row('Page fault', 'first write to a page', 'a fault'),
  open_close: row('Open and close a file', '/dev/null', 2),
  unix_socket: row('Unix socket', 'a byte in and out', 2),
  futex_handoff: row('Futex hand-off', 'wake, wait and switch', 2),
  context_switch: row('Context switch', 'with two pipe calls', 2),
  signal: row('Signal', 'sent to oneself, and handled', 2),
  mmap_munmap: row('Map memory', 'and unmap it, untouched', 2),
  tcp_round_trip: row('TCP round trip', 'loopback, one thread', 4),
  thread_start: row('Start a thread', 'and join it', 'varies'),
  tcp_accept: row('Accept a connection', 'connect to close', 5),
  fork_exec: row('Start a program', 'fork, exec and wait', 'varies'),
  fsync: { ...row('Commit a line to disk', 'write and fsync', 2), waits: true }
} satisfies Partial<Record<ProbeId, Operation>>;

export type OperationId = keyof typeof OPERATIONS;

export const ALL = Object.keys(OPERATIONS) as OperationId[];

/** What `results compare` judges: the rows that depend on the kernel, and each half of TCP. */
export const EVERYDAY: ReadonlySet<string> = new Set([
  ...ALL.filter((id) => !['function_call', 'cache_miss', 'fsync'].includes(id)),
  'tcp_read',
  'tcp_write'
]);

export const SHORT: OperationId[] = [
  'function_call',
  'getppid_libc',
  'file_read_sequential',
  'stat',
  'page_fault',
  'open_close',
  'context_switch',
  'fork_exec'
];
