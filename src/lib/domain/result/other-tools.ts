interface Tool {
  id: string;
  /** Completes "This is the output of …". */
  name: string;
  /** `counts` can be priced by the calculator; `timing` is another benchmark's figure. */
  holds: 'counts' | 'timing' | 'log' | 'library' | 'other-system';
  sign: RegExp;
}

// The first match wins, so a table comes before the log that `strace -C` prints above it.
// Every repetition is bounded: the text may be megabytes of anything.
const TOOLS = [
  {
    id: 'perf-trace',
    name: 'perf trace -s',
    holds: 'counts',
    sign: /\bsyscall\s{1,40}calls\s{1,40}(errors\s{1,40})?(total|min)\b|Summary of events:/
  },
  {
    id: 'ltrace',
    name: 'ltrace -c',
    holds: 'library',
    sign: /usecs\/call\s{1,40}calls\s{1,40}function/
  },
  {
    id: 'strace',
    name: 'strace -c',
    holds: 'counts',
    sign: /usecs\/call|\b(calls|errors|seconds|% time|longest|shortest)[ \t]{1,40}syscall\b[^\n]{0,120}\n[^\n]{0,40}-{6}|\bsyscall[ \t]{1,40}(calls|errors|seconds|% time|longest|shortest)\b[^\n]{0,120}\n[^\n]{0,40}-{6}|\b100[.,]00\s{1,40}\d{1,9}[.,]\d{6}\s[\d\s]{1,80}total\b/
  },
  {
    id: 'syscount',
    name: 'syscount',
    holds: 'counts',
    sign: /(\b|\^C)(SYSCALL|PID\s{1,40}COMM)\s{1,40}COUNT\b/
  },
  {
    id: 'truss',
    name: 'truss -c',
    holds: 'other-system',
    sign: /\bsyscall\s{1,40}seconds\s{1,40}calls\s{1,40}errors\b|\bsys totals:/
  },
  {
    id: 'dtruss',
    name: 'dtruss or DTrace',
    holds: 'other-system',
    sign: /\bCALL\s{1,80}COUNT\b|\bdtrace: (description|script)\b/
  },
  {
    id: 'sysdig',
    name: 'sysdig',
    holds: 'counts',
    sign: /\bCalls\s{1,40}(Syscall|System Call)\b/
  },
  {
    id: 'bpftrace',
    name: 'bpftrace',
    holds: 'counts',
    sign: /(^|[\s>]|\^C)@\w{0,64}(\[[^\n]{0,200}\])?:\s{1,8}\d|Attach(ing|ed) \d{1,6} probes?/
  },
  {
    id: 'perf-bench',
    name: 'perf bench',
    holds: 'timing',
    sign: /\d\s{1,8}usecs\/op\b|Running '?syscall\/\w{1,20}'? benchmark/
  },
  {
    id: 'lmbench',
    name: 'lmbench (lat_syscall)',
    holds: 'timing',
    sign: /Simple [\w/]{1,20}:\s{1,8}[\d.,]{1,20}\s{1,8}microseconds/
  },
  {
    id: 'perf-stat',
    name: 'perf stat',
    holds: 'counts',
    sign: /Performance counter stats for|\d\s{1,40}(raw_)?syscalls:sys_enter/
  },
  {
    id: 'perf-trace-log',
    name: 'perf trace without -s',
    holds: 'log',
    sign: /\d\.\d{3} \( {0,8}\d{1,9}\.\d{3} ms\): /
  },
  {
    id: 'strace-log',
    name: 'strace without -c',
    holds: 'log',
    sign: /\b[a-z_\d]{2,32}\([^\n]{0,200}\)\s{1,60}= (-?\d|\?)|\+\+\+ exited with \d/
  }
] as const satisfies Tool[];

export type OtherTool = Omit<(typeof TOOLS)[number], 'sign'>;

/** Which tool, other than syscost, printed this text. */
export function recogniseTool(text: string): OtherTool | null {
  const tool = TOOLS.find(({ sign }) => sign.test(text));
  return tool ? { id: tool.id, name: tool.name, holds: tool.holds } : null;
}
