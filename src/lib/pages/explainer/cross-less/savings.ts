import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { formatRatio } from '$lib/domain/text/units.ts';
import type { ProbeId } from '$lib/domain/result/probe-catalogue.ts';
import type { Result } from '$lib/domain/result/schema.ts';

export const VDSO_NEEDS = ['clock_gettime_vdso', 'clock_gettime_trap'];

/** A read that costs most of a forced trap is one: the vDSO has fallen back. */
export function vdsoWorks({ probes }: Result): boolean {
  const { clock_gettime_vdso: vdso, clock_gettime_trap: trap } = probes;
  return Boolean(vdso && trap && vdso.ns < 0.8 * trap.ns);
}

export function vdsoTitle(result: Result): string {
  const { clock_gettime_vdso: vdso, clock_gettime_trap: trap } = result.probes;
  return vdso && trap && vdsoWorks(result)
    ? `Reading the clock without crossing is ${formatRatio(trap.ns / vdso.ns)} cheaper`
    : 'On this machine the vDSO saves little or nothing on reading the clock';
}

export interface Saving {
  value: string;
  label: string;
  /** What is avoided, and how: a probe id and its label. */
  crossing: [ProbeId, string];
  staying: [ProbeId, string];
  subject: string;
  caveat: string;
}

const SAVINGS: Saving[] = [
  {
    value: 'log',
    label: 'Log lines',
    crossing: ['log_line_write', 'a write for each line'],
    staying: ['log_line_buffered', 'through a buffer'],
    subject: 'Buffering log lines',
    caveat: 'A crash loses whatever was still in the buffer, and those are the lines you wanted.'
  },
  {
    value: 'id',
    label: 'Thread id',
    crossing: ['gettid', 'gettid each time'],
    staying: ['gettid_cached', 'a thread-local copy'],
    subject: 'Remembering the thread’s id',
    caveat: 'After a fork the child holds its parent’s id, unless you clear the copy.'
  },
  {
    value: 'random',
    label: 'Random bytes',
    crossing: ['getrandom_token', 'getrandom for each token'],
    staying: ['getrandom_pooled', 'sliced from a pool'],
    subject: 'Pooling random bytes',
    caveat:
      'A fork or a restored snapshot repeats the pool. With Linux 6.11 and glibc 2.41, getrandom does this safely for you.'
  },
  {
    value: 'mmap-random',
    label: 'mmap, at random',
    crossing: ['file_read_random', 'a read for each record'],
    staying: ['file_mmap_random', 'from a mapping'],
    subject: 'Mapping a file for scattered reads',
    caveat:
      'The first touch of a page can fault, which is a crossing too. An I/O error arrives as a signal.'
  },
  {
    value: 'mmap-sequential',
    label: 'mmap, in order',
    crossing: ['file_read_sequential', 'a read for each page'],
    staying: ['file_mmap_sequential', 'from a mapping'],
    subject: 'Mapping a file to read it in order',
    caveat:
      'Page faults take the place of the calls. A larger read buffer may gain as much, more simply.'
  }
];

export const SAVINGS_PROBES = SAVINGS.flatMap(({ crossing, staying }) => [crossing[0], staying[0]]);
export const SAVINGS_NEEDS = ['log_line_write', 'log_line_buffered'];

export function savingsOf({ probes }: Result) {
  return SAVINGS.flatMap((saving) => {
    const [before, after] = [probes[saving.crossing[0]], probes[saving.staying[0]]];
    return before && after ? { ...saving, beforeNs: before.ns, afterNs: after.ns } : [];
  });
}

export function savingTitle(subject: string, beforeNs: number, afterNs: number): string {
  if (isReallyMore(beforeNs / afterNs))
    return `${subject} is ${formatRatio(beforeNs / afterNs)} cheaper`;
  if (isReallyMore(afterNs / beforeNs))
    return `${subject} is ${formatRatio(afterNs / beforeNs)} dearer here`;
  return `${subject} makes little difference here`;
}
