import { formatCount, formatTime } from '../analysis/units.ts';
import type { Counts } from '../counts/read.ts';
import { coreShare, coresPhrase } from './rate.ts';

const LISTED = 7;

const ADVICE: [calls: RegExp, advice: string][] = [
  [
    /^(clock_gettime(64)?|gettimeofday|time)$/,
    'normally stays out of the kernel. Either it reads a CPU-time clock or the vDSO has fallen back; syscost check tells which.'
  ],
  [/^(getpid|gettid|gete?[ug]id)$/, 'keeps giving the same answer. Ask once and keep it.'],
  [/^getrandom$/, 'can fill a pool in one call, to be handed out in slices.'],
  [
    /^(futex|sched_yield)$/,
    'means threads waiting for each other, which costs far more than the crossing.'
  ],
  [
    /^(p?read(64)?|p?write(64)?|send(to|msg)|recv(from|msg))$/,
    'may be moving a few bytes at a time. If so, a buffer or a vectored call removes most of them.'
  ],
  [
    /^(l?stat|statx|newfstatat|f?access(at2?)?|open(at)?)$/,
    'looks up a path each time, which costs more than the crossing. Look for repeats.'
  ],
  [
    /^(mmap|munmap|madvise|mprotect|brk)$/,
    'changes the address space, which costs far more than the crossing. Look at the allocator.'
  ]
];

/** Pasted counts at `ns` a call: a floor, since every real call also does some work. */
export function priceCounts(counts: Counts, seconds: number | null, ns: number) {
  const calls = counts.total + counts.unlisted;
  const rate = seconds ? calls / seconds : null;
  const rows = counts.calls.slice(0, LISTED).map(({ name, count }) => ({
    name: counts.by !== 'process' && /^-?\d+$/.test(name) ? `call number ${name}` : name,
    count
  }));
  const rest = rows.reduce((left, { count }) => left - count, calls);
  if (rest) rows.push({ name: 'all others', count: rest });

  const top = counts.by === 'name' ? counts.calls[0]?.name : undefined;
  const advice = top && ADVICE.find(([names]) => names.test(top))?.[1];
  const time = `${formatCount(calls)} ${calls === 1 ? 'call spends' : 'calls spend'} at least ${formatTime(calls * ns)} crossing`;
  return {
    calls,
    rate,
    rows,
    finding: rate ? `${time}: ${coresPhrase(coreShare(rate, ns))}` : time,
    advice: advice ? `${top} ${advice}` : null
  };
}
