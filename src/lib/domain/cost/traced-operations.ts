/** The traced calls that make up each of the benchmark's operations. */
import type { ProbeId } from '../result/probe-catalogue.ts';
import type { Result } from '../result/schema.ts';

export const TRACED_OPERATIONS = {
  getppid_libc: ['getppid'],
  write_1b: ['write'],
  read_1b: ['read'],
  futex_wake: ['futex-wake'],
  epoll_wait: ['epoll-wait'],
  file_read_sequential: ['read-4k'],
  log_line_write: ['write-line'],
  stat: ['stat'],
  pipe: ['pipe-write', 'pipe-read'],
  open_close: ['open', 'close'],
  unix_socket: ['unix-write', 'unix-read'],
  tcp_round_trip: ['tcp-write', 'tcp-read', 'tcp-write', 'tcp-read'],
  // One round of the copy curve, with a buffer of one page.
  copy_file: ['read-4k', 'write-4k'],
  copy_zero: ['read', 'write']
} satisfies Partial<Record<ProbeId | 'copy_file' | 'copy_zero', string[]>>;

const PAGE_BYTES = 4096;

/** What a run measured for one of these: a probe, or a copy curve's point at one page. */
export function tracedTiming({ probes, sweeps }: Result, id: string) {
  const sweep = sweeps[id];
  const at = sweep?.size.indexOf(PAGE_BYTES) ?? -1;
  const [ns, cycles] = [sweep?.ns[at], sweep?.cycles?.[at] ?? 0];
  return probes[id] ?? (ns ? { ns, cycles } : null);
}
