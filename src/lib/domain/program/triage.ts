import { formatCount } from '../text/units.ts';
import type { Segment, Tone } from '../../charts/types.ts';
import { rateAt, roughly, RULES_OF_THUMB } from '../cost/rate.ts';

/** A sketch of one core's time: the parts of one round, repeated. */
const timeline = (rounds: number, ...parts: [Tone, number][]): Segment[] =>
  Array.from({ length: rounds }, () => parts.map(([tone, value]) => ({ tone, value }))).flat();

/** The four ways in which system calls cost, with thresholds for a null call of `ns`. */
export const triageCases = (ns: number) => [
  {
    name: 'Many cheap calls',
    timeline: timeline(12, ['code', 3], ['crossing', 5], ['kernel', 1]),
    command: 'sudo perf stat -e raw_syscalls:sys_enter -p PID -- sleep 1',
    sign: `More than ${formatCount(roughly(rateAt(RULES_OF_THUMB[0].share, ns)))} in that second, for each busy core.`,
    remedy: 'Cross less: buffer, batch or cache. This is the case that batching cures.'
  },
  {
    name: 'A few expensive calls',
    timeline: timeline(2, ['code', 12], ['crossing', 5], ['kernel', 37]),
    command: 'sudo perf trace -s -p PID -- sleep 10',
    sign: 'One call leads the total column, averaging far more than the microseconds that tracing adds to every call. Pass over those that only wait for work, such as epoll_wait.',
    remedy: 'The time is work or waiting. Look at the disk, the lock or the peer behind that call.'
  },
  {
    name: 'After-effects',
    timeline: timeline(5, ['code', 7], ['crossing', 5], ['kernel', 3], ['after', 6]),
    command: 'sudo perf stat -e cycles:u,instructions:u,branch-misses:u -p PID -- sleep 10',
    sign: 'Your own code runs fewer instructions a cycle as the call rate rises. This needs hardware counters, which many virtual machines lack.',
    remedy: 'Group the calls, so that long stretches of your code run undisturbed between them.'
  },
  {
    name: 'Someone else’s doing',
    timeline: timeline(
      2,
      ['code', 24],
      ['neutral', 3],
      ['crossing', 5],
      ['neutral', 3],
      ['crossing', 5],
      ['neutral', 3],
      ['crossing', 5]
    ),
    command:
      "sudo bpftrace -e 'tracepoint:raw_syscalls:sys_enter { @[comm] = count(); } interval:s:10 { exit(); }'",
    sign: 'A monitoring agent, not your service, is at the bottom of the list, where the largest counts are. If it makes few calls but all of yours have slowed, it has hooked them: see auditctl -l and bpftool link.',
    remedy: 'Have it poll less often, or watch fewer calls, files and processes.'
  }
];
