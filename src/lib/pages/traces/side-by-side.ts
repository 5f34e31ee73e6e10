/** Any two traces, lined up. */
import { greatest, rollup, sort } from 'd3-array';
import type { Table } from '$lib/charts/types.ts';
import { inSentence } from '$lib/domain/text/words.ts';
import { formatNumber } from '$lib/domain/text/units.ts';
import { placeMark, stretches, type Placed, type Rows } from '$lib/figures/call-path/picture.ts';
import { instructionCount } from '$lib/figures/call-path/outline.ts';
import { align, byAddress, byName, plainName, type Aligned } from '$lib/domain/trace/align.ts';
import type { Cause } from '$lib/domain/trace/attribute.ts';
import { CALLS, NULL_CALL } from '$lib/domain/trace/calls.ts';
import { describeCause, settingName } from '$lib/domain/trace/names.ts';
import type { Mark, Path, TraceSummary } from '$lib/domain/trace/path.ts';
import { PHASES } from '$lib/domain/trace/phases.ts';
import {
  MAIN_CPU,
  MAIN_KERNEL,
  referenceCpu,
  traceId,
  type TraceKey
} from '$lib/domain/trace/set.ts';

/** What tells one trace from another, and how each choice is named. */
export const PARTS: Record<keyof TraceKey, { label: string; nameOf: (key: TraceKey) => string }> = {
  call: { label: 'Call', nameOf: ({ call }) => CALLS[call].name },
  cpu: { label: 'CPU', nameOf: ({ cpu }) => referenceCpu(cpu).name },
  kernel: { label: 'Kernel', nameOf: ({ kernel }) => `Linux ${kernel}` },
  setting: { label: 'Mitigations', nameOf: ({ setting }) => inSentence(settingName(setting)) }
};
export const PART_IDS = Object.keys(PARTS) as (keyof TraceKey)[];

export const USUAL_PAIR = (['default', 'off'] as const).map((setting) =>
  traceId({ kernel: MAIN_KERNEL, cpu: MAIN_CPU, call: NULL_CALL, setting })
);

/**
 * A picker's options for one part. Not every combination was traced, so each leads to the trace that
 * keeps most of the others, and its label names whatever else it changes.
 */
export function optionsFor(index: TraceSummary[], from: TraceSummary, part: keyof TraceKey) {
  // Each CPU has its own mitigations to switch off.
  const among = part === 'setting' ? index.filter(({ cpu }) => cpu === from.cpu) : index;
  const kept = (trace: TraceKey) =>
    PART_IDS.reduce((score, each) => 2 * score + Number(trace[each] === from[each]), 0);
  const nearest = rollup(
    among,
    (some) => greatest(some, kept) as TraceSummary,
    (trace) => trace[part]
  );
  return [...nearest.values()].map((trace) => {
    const besides = nameAgainst(trace, { ...from, [part]: trace[part] });
    const label = PARTS[part].nameOf(trace) + (besides && ` (changes to ${besides})`);
    return { value: trace[part], id: trace.id, label };
  });
}

/** A trace, named by what the other has otherwise. */
export const nameAgainst = (key: TraceKey, other: TraceKey): string =>
  PART_IDS.filter((part) => key[part] !== other[part])
    .map((part) => PARTS[part].nameOf(key))
    .join(', ');

export function pairTitle(a: TraceSummary, b: TraceSummary): string {
  if (a.id === b.id) return 'These are one trace: change either, and the differences stand out';
  const [longer, shorter] = a.instructions > b.instructions ? [a, b] : [b, a];
  if (shorter.instructions === 0) {
    const other = longer.instructions
      ? `, while ${CALLS[longer.call].name} runs ${instructionCount(longer.instructions)} there`
      : ', so no mitigation touches it';
    return `Reading the clock through the vDSO never enters the kernel${other}`;
  }
  const [first, second] = [nameAgainst(longer, shorter), nameAgainst(shorter, longer)];
  const more = longer.instructions - shorter.instructions;
  return more === 0
    ? `A call runs as many instructions with ${first} as with ${second}: ${formatNumber(a.instructions)}`
    : `A call runs ${instructionCount(more)} more with ${first} than with ${second}`;
}

/**
 * A kernel can make up for one mitigation with another. The pair then differs by less than the
 * mitigation adds, so each sentence says where the rest went.
 */
export function substitutesBetween(a: TraceSummary, b: TraceSummary): string[] {
  const [on, less] = a.setting === 'default' ? [a, b] : [b, a];
  if (on.id !== traceId({ ...less, setting: 'default' })) return [];
  const addedBy = (id: string) => on.causes.find(({ cause }) => cause === id)?.added ?? 0;
  const removed = less.setting.replace('no-', '') as Cause;
  return less.causes
    .filter(({ cause, added }) => added > addedBy(cause) && cause !== 'unattributed')
    .map(
      ({ cause, added }) =>
        `${describeCause(removed).name} adds ${instructionCount(addedBy(removed))}. The two differ by less, because with it off, ${inSentence(describeCause(cause).name)} adds ${added - addedBy(cause)} more.`
    );
}

/** What is written beside one side's picture. `own` holds the marks that the other side lacks. */
export function sideCounts(path: Path, own: Mark[], other: string): string {
  const [where, all, lacked] = path.instructions
    ? ['in the kernel', path.instructions, own.filter(isCounted).length]
    : ['in user space', path.marks.length, own.length];
  return `${instructionCount(all)} ${where}, of which ${other} lacks ${formatNumber(lacked)}`;
}

/** User space is lined up apart from the call itself, so that the counts of each side add up. */
export function lineUp(a: Path, b: Path): Aligned[] {
  const keyOf = a.recorded.kernel.release === b.recorded.kernel.release ? byAddress : byName;
  return align(a.marks, b.marks, (mark) => `${isCounted(mark)} ${keyOf(mark)}`);
}

export const isCounted = ({ phase }: Mark): boolean => PHASES[phase].stage !== 'user';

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
export function functionTable(a: Path, b: Path): Table {
  const [inA, inB] = [a, b].map(({ marks }) =>
    rollup(
      marks.filter(isCounted),
      (some) => some.length,
      (mark) => plainName(mark.function)
    )
  ) as [Map<string, number>, Map<string, number>];
  const rows = [...new Set([...inA.keys(), ...inB.keys()])].map(
    (name): [string, number, number] => [name, inA.get(name) ?? 0, inB.get(name) ?? 0]
  );
  return {
    columns: ['Function', 'Instructions in A', 'In B'],
    rows: sort(rows, ([, first, second]) => -Math.abs(first - second))
  };
}
