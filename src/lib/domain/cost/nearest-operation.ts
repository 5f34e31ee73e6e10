/** Which of the benchmark's operations is most like each of a program's calls. */
import { sum } from 'd3-array';
import { HEADLINE } from '../result/headline.ts';
import type { ProbeId } from '../result/probe-catalogue.ts';
import { OPERATIONS, type Operation } from './operations.ts';

export interface CountedCall {
  name: string;
  count: number;
  errors: number;
  /** Only a profile knows a read's or write's target, such as "pipe", and its size. */
  target?: string;
  typicalBytes: number;
  /** What a profile found these calls to take where it was made. It is 0 in a count. */
  ns: number;
}

const READS = /^(p?readv?(64|2)?|recv(from|m?msg)?)$/;
const WRITES = /^(p?writev?(64|2)?|send(to|m?msg)?)$/;

/** The operations for a read and for a write, by target. */
const TRANSFERS = new Map<string, [ProbeId, ProbeId]>([
  ['file', ['file_read_sequential', 'log_line_write']],
  ['device', ['read_1b', 'write_1b']],
  ['event', ['read_1b', 'write_1b']],
  ['pipe', ['pipe', 'pipe']],
  ['local socket', ['unix_socket', 'unix_socket']],
  ['UDP socket', ['tcp_read', 'tcp_write']],
  ['TCP socket', ['tcp_read', 'tcp_write']]
]);

const BY_NAME: [RegExp, ProbeId][] = [
  [/^(epoll_p?wait2?|p?poll|p?select6?)$/, 'epoll_wait'],
  [/^(open(at2?)?|creat|close)$/, 'open_close'],
  [/^((new)?[lf]?stat(at|x)?(64)?|f?access(at2?)?|readlink(at)?)$/, 'stat'],
  [/^(accept4?|connect|socket|shutdown)$/, 'tcp_accept'],
  [/^(mmap2?|munmap|mremap|mprotect|brk)$/, 'mmap_munmap'],
  [/^(t?g?kill|rt_sigreturn)$/, 'signal'],
  [/^(clock_gettime(64)?|gettimeofday|time)$/, 'clock_gettime_trap'],
  [/^futex/, 'futex_handoff'],
  [/^clone3?$/, 'thread_start'],
  [/^execve/, 'fork_exec'],
  [/^sched_yield$/, 'sched_yield'],
  [/^getrandom$/, 'getrandom_token'],
  [/^(get(p?p|t|e?[ug])id|getcpu|rt_sig(procmask|action)|lseek|fcntl(64)?|umask)$/, HEADLINE]
];

/** Beyond this size, a call's time goes on copying, which none of the operations does much of. */
const LARGE_BYTES = 16 * 1024;

/** A program whose polls and connections are at least 1% of its reads and writes is taken for a server. */
function isServer(calls: CountedCall[]): boolean {
  const countOf = (names: RegExp) =>
    sum(calls, ({ name, count }) => (names.test(name) ? count : 0));
  return countOf(/^(epoll_p?wait|accept|connect)/) >= 0.01 * (countOf(READS) + countOf(WRITES));
}

function operationFor({ name, target, count, errors }: CountedCall, guess: string) {
  const direction = [READS, WRITES].findIndex((names) => names.test(name));
  const evident = /^(send|recv)/.test(name) ? 'TCP socket' : name.startsWith('p') ? 'file' : guess;
  if (direction >= 0) return TRANSFERS.get(target ?? evident)?.[direction];
  // A search of the PATH makes many failed calls, which start no program.
  if (name === 'execve' && errors > count / 2) return undefined;
  return BY_NAME.find(([names]) => names.test(name))?.[1];
}

/** The share of the calls that are priced by an operation like them. */
export const coverageOf = (calls: { count: number; covered: boolean }[]): number =>
  sum(calls, ({ count, covered }) => (covered ? count : 0)) / sum(calls, ({ count }) => count) || 0;

/**
 * Each call with the operation that prices it. A call that is like none of the measured operations
 * is priced as a null call, and is not `covered`. A count does not say where its reads and writes
 * go, nor whether its futex calls sleep, so `otherwise` asks for the less likely answers.
 */
export function withOperations<Call extends CountedCall>(
  calls: Call[],
  isMeasured: (probe: ProbeId) => boolean,
  otherwise = false
) {
  const guess = isServer(calls) === otherwise ? 'file' : 'TCP socket';
  return calls.map((call) => {
    const likeliest = operationFor(call, guess);
    const nearest = otherwise && likeliest === 'futex_handoff' ? 'futex_wake' : likeliest;
    const operation = nearest && isMeasured(nearest) ? nearest : HEADLINE;
    const callsInOne = (OPERATIONS as Partial<Record<ProbeId, Operation>>)[operation]?.calls;
    return {
      ...call,
      operation,
      /** How many of the operation the calls amount to. */
      times: call.count / (typeof callsInOne === 'number' ? callsInOne : 1),
      covered: operation === nearest && call.typicalBytes <= LARGE_BYTES
    };
  });
}
