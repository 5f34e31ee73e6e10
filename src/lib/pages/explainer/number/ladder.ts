import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { probeLabel } from '$lib/domain/result/probes.ts';
import { formatNumber, formatRatio } from '$lib/domain/text/units.ts';
import type { Tone } from '$lib/charts/types.ts';
import { HEADLINE, headlineOf } from '$lib/domain/result/headline.ts';
import type { ProbeId } from '$lib/domain/result/probe-catalogue.ts';
import type { Result, Timing } from '$lib/domain/result/schema.ts';
import type { Question } from '../guess.ts';

const RUNGS: [id: ProbeId, tone: Tone, label?: string][] = [
  ['function_call', 'code'],
  ['malloc_free', 'code'],
  ['cache_miss', 'code', 'a cache miss to memory'],
  [HEADLINE, 'crossing', 'a system call'],
  ['stat', 'kernel'],
  ['page_fault', 'kernel'],
  ['context_switch', 'kernel']
];

export const LADDER_NEEDS = ['function_call', 'context_switch'];

export type Rung = Timing & { id: string; label: string; tone: Tone };

export function ladder({ probes }: Result): Rung[] {
  return RUNGS.flatMap(([id, tone, label = probeLabel(id)]) => {
    const timing = probes[id];
    return timing ? { ...timing, id, tone, label } : [];
  }).sort((a, b) => a.ns - b.ns);
}

const functionCallsPerSyscall = ({ probes }: Result): number =>
  headlineOf({ probes }).ns / (probes.function_call?.ns ?? NaN);

export function ladderTitle(result: Result): string {
  const calls = formatNumber(Math.round(functionCallsPerSyscall(result)));
  const ratio = (result.probes.context_switch?.ns ?? NaN) / headlineOf(result).ns;
  const beyond = isReallyMore(ratio)
    ? `, and a context switch costs ${formatRatio(ratio)} as much`
    : '';
  return `A system call costs as much as ${calls} function calls${beyond}`;
}

export const ladderQuestion = (result: Result): Question => ({
  text: 'How many ordinary function calls fit in the time of one system call?',
  answer: functionCallsPerSyscall(result),
  min: 1,
  max: 2 ** 16,
  step: 0.25,
  format: (calls) => formatNumber(Math.round(Number(calls.toPrecision(2))))
});
