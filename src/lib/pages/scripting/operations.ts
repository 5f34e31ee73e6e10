import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { formatRatio } from '$lib/domain/text/units.ts';
import type { Result } from '$lib/domain/result/schema.ts';

export const LANGUAGES = [
  { value: 'perl', label: 'Perl' },
  { value: 'python', label: 'Python' }
] as const;
export type Language = (typeof LANGUAGES)[number]['value'];

const OPERATIONS = {
  time: 'reading the time',
  list: 'making a list',
  loop: 'a one-item loop',
  eval: 'eval of an empty string',
  stat: 'stat',
  open: 'open and close',
  getpid: 'getpid',
  ctypes_overhead: 'an empty ctypes call',
  ctypes_getpid: 'getpid by ctypes'
};
const SYSTEM_CALLS = ['getpid', 'ctypes_getpid', 'stat', 'open'];

export interface Operation {
  id: string;
  label: string;
  ns: number;
  entersKernel: boolean;
}

function operations(
  nsOf: (id: string) => number | undefined,
  timeEntersKernel: boolean
): Operation[] {
  return Object.entries(OPERATIONS).flatMap(([id, label]) => {
    const ns = nsOf(id);
    return ns
      ? {
          id,
          label,
          ns,
          entersKernel: id === 'time' ? timeEntersKernel : SYSTEM_CALLS.includes(id)
        }
      : [];
  });
}

/** If reading the clock costs nearly as much as a forced call, the vDSO is making that call. */
function vdsoWorks({ probes }: Result): boolean {
  const { clock_gettime_vdso: vdso, clock_gettime_trap: trap } = probes;
  return Boolean(vdso && trap && vdso.ns < 0.8 * trap.ns);
}

/** Perl asks for whole seconds, which the vDSO can answer whatever the clock source. */
export const measuredOperations = (result: Result, language: Language): Operation[] =>
  operations(
    (id) => result.probes[`${language}_${id}`]?.ns,
    language === 'python' && !vdsoWorks(result)
  );

/** On 32-bit x86 in 2010, reading the time was a real system call. */
export const publishedOperations = (perSecond: Record<string, number>): Operation[] =>
  operations((id) => 1e9 / (perSecond[`perl_${id}`] ?? Infinity), true);

export function languageTitle(name: string, all: Operation[]): string {
  const call = all.find(({ id }) => id === 'getpid');
  const slower = all.filter(
    ({ entersKernel, ns }) => call && !entersKernel && isReallyMore(ns / call.ns)
  );
  const [slowest] = slower.sort((a, b) => b.ns - a.ns);
  if (!call) return `What things cost from ${name}`;
  if (!slowest)
    return `From ${name}, none of these ordinary operations costs much more than a system call`;
  return `From ${name}, ${slowest.label} costs ${formatRatio(slowest.ns / call.ns)} as much as getpid`;
}
