/** Any two traces, lined up. */
import { rollup, sort } from 'd3-array';
import { inSentence } from '$lib/domain/text/lists.ts';
import { formatNumber } from '$lib/domain/text/units.ts';
import { placeMark, stretches, type Placed, type Rows } from '$lib/figures/call-path/picture.ts';
import { withChange } from '$lib/figures/call-path/traces.ts';
import { instructionCount } from '$lib/figures/call-path/words.ts';
import { align, byAddress, byName, plainName, type Aligned } from '$lib/domain/trace/align.ts';
import { CALLS, NULL_CALL } from '$lib/domain/trace/calls.ts';
import { settingName } from '$lib/domain/trace/names.ts';
import type { Path, TraceSummary } from '$lib/domain/trace/path.ts';
import { MAIN_CPU, MAIN_KERNEL, referenceCpu, type TraceKey } from '$lib/domain/trace/set.ts';

/** What tells one trace from another, and how each choice is named. */
export const PARTS: Record<keyof TraceKey, { label: string; nameOf: (key: TraceKey) => string }> = {
  call: { label: 'Call', nameOf: ({ call }) => CALLS[call].name },
  kernel: { label: 'Kernel', nameOf: ({ kernel }) => `Linux ${kernel}` },
  cpu: { label: 'CPU', nameOf: ({ cpu }) => referenceCpu(cpu).name },
  setting: { label: 'Mitigations', nameOf: ({ setting }) => inSentence(settingName(setting)) }
};
export const PART_IDS = Object.keys(PARTS) as (keyof TraceKey)[];

/** One kernel on an Intel and on an AMD: the same call, and none of the same defences. */
export function usualPair(index: TraceSummary[]): TraceSummary[] {
  const from = { kernel: MAIN_KERNEL, call: NULL_CALL, setting: 'default' } as const;
  return (['skylake', MAIN_CPU] as const).flatMap(
    (cpu) => withChange(index, { ...from, cpu }, {}) ?? []
  );
}

/** A trace, named by what the other has otherwise. */
export const nameAgainst = (key: TraceKey, other: TraceKey): string =>
  PART_IDS.filter((part) => key[part] !== other[part])
    .map((part) => PARTS[part].nameOf(key))
    .join(', ');

export function pairTitle(a: TraceSummary, b: TraceSummary): string {
  if (a.id === b.id) return 'These are one trace: change either, and the differences stand out';
  const [longer, shorter] = a.instructions > b.instructions ? [a, b] : [b, a];
  const [first, second] = [nameAgainst(longer, shorter), nameAgainst(shorter, longer)];
  const more = longer.instructions - shorter.instructions;
  return more === 0
    ? `The kernel runs as many instructions with ${first} as with ${second}: ${formatNumber(a.instructions)}`
    : `The kernel runs ${instructionCount(more)} more with ${first} than with ${second}`;
}

export const lineUp = (a: Path, b: Path): Aligned[] =>
  align(
    a.marks,
    b.marks,
    a.recorded.kernel.release === b.recorded.kernel.release ? byAddress : byName
  );

/** One side's marks in their aligned places, with gaps where only the other has any. */
export const placeSide = (path: Path, aligned: Aligned[], side: 0 | 1, rows: Rows): Placed[] =>
  aligned.flatMap((pair, place) => {
    const at = pair[side];
    return at === null ? [] : placeMark(path, at, rows, place);
  });

/** Where each stretch that only one of them runs begins. */
export const differenceStarts = (aligned: Aligned[]): number[] =>
  stretches(aligned, (pair) => pair.indexOf(null as never))
    .filter(({ first }) => first.includes(null as never))
    .map(({ from }) => from);

/** Each function's instructions in both, the largest difference first. */
export function functionCounts(a: Path, b: Path): [name: string, inA: number, inB: number][] {
  const [inA, inB] = [a, b].map(({ marks }) =>
    rollup(
      marks,
      (some) => some.length,
      (mark) => plainName(mark.function)
    )
  ) as [Map<string, number>, Map<string, number>];
  const rows = [...new Set([...inA.keys(), ...inB.keys()])].map(
    (name): [string, number, number] => [name, inA.get(name) ?? 0, inB.get(name) ?? 0]
  );
  return sort(rows, ([, first, second]) => -Math.abs(first - second));
}
