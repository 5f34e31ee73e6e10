import { extent, zip } from 'd3-array';
import { isReallyMore } from '$lib/domain/cost/difference.ts';
import type { Result } from '$lib/domain/result/schema.ts';
import { formatRatio } from '$lib/domain/text/units.ts';

/** `before` and `after` are the ids of probes, or of sweeps over the size of a batch. */
const JOBS = [
  {
    job: 'Read the clock',
    how: 'through the vDSO',
    before: 'clock_gettime_trap',
    after: 'clock_gettime_vdso',
    caveat: 'With some clock sources it makes a real call; ./syscost check tells you.'
  },
  {
    job: 'Get 16 random bytes',
    how: 'fetched ahead, in bulk',
    before: 'getrandom_token',
    after: 'getrandom_pooled',
    caveat: 'A fork repeats the pool. With Linux 6.11 and glibc 2.41, getrandom does this safely.'
  },
  {
    job: 'Read a 64-byte record',
    how: 'already mapped by mmap',
    before: 'file_read_random',
    after: 'file_mmap_random',
    caveat: 'The first touch of a page can fault, and an I/O error arrives as a signal.'
  },
  {
    job: 'Send a datagram',
    how: 'in a batch, with sendmmsg',
    before: 'sendto_loop',
    after: 'sendmmsg',
    caveat: 'The first message waits for the last.'
  }
];

const BATCH = 16;

function nsOf({ probes, sweeps }: Result, id: string): number | undefined {
  const { size = [], ns = [] } = sweeps[id] ?? {};
  return probes[id]?.ns ?? zip(size, ns).find(([batch]) => batch === BATCH)?.[1];
}

export const savingsOf = (result: Result) =>
  JOBS.flatMap((job) => {
    const [beforeNs, afterNs] = [nsOf(result, job.before), nsOf(result, job.after)];
    return beforeNs && afterNs ? { ...job, beforeNs, afterNs, gain: beforeNs / afterNs } : [];
  });

export function gainText(gain: number): string {
  if (isReallyMore(gain)) return `${formatRatio(gain)} faster`;
  return isReallyMore(1 / gain) ? `${formatRatio(1 / gain)} slower` : 'no faster';
}

export function savingsTitle(gains: number[]): string {
  const [least = 1, most = 1] = extent(gains);
  if (!isReallyMore(most)) return 'Fewer calls make none of these jobs faster';
  const from = isReallyMore(least) && least < most ? `${formatRatio(least)} to` : 'up to';
  return `Fewer calls make these jobs ${from} ${gainText(most)}`;
}
