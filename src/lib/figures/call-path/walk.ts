/** The story of one path: its stages in order, and what to say at each. */
import { formatNumber } from '$lib/domain/text/units.ts';
import type { Table } from '$lib/charts/types.ts';
import { plainName } from '$lib/domain/trace/align.ts';
import { CALLS } from '$lib/domain/trace/calls.ts';
import { describeCause } from '$lib/domain/trace/names.ts';
import { NOTES, type NoteId } from '$lib/domain/trace/notes.ts';
import type { Mark, Path } from '$lib/domain/trace/path.ts';
import { PURPOSES, type Purpose } from '$lib/domain/trace/purposes.ts';
import { STAGES, type Stage } from '$lib/domain/trace/stages.ts';
import { afterSwitch, lessonAt, stageLesson } from './lessons.ts';
import { stretches, type Label } from './picture.ts';
import { instructionCount, TONES } from './words.ts';

/** One unbroken visit to a stage. A call that blocks comes back to some. */
export interface Leg {
  stage: Stage;
  name: string;
  from: number;
  to: number;
  says: string;
  /** Its own, without the mitigations’ thunks. */
  functions: string[];
  notable: { at: number; note: NoteId }[];
}

export const legsOf = (path: Path): Leg[] =>
  stretches(path.marks, ({ stage }) => stage).map(({ from, to, first: { stage } }) => {
    const marks = path.marks.slice(from, to);
    return {
      stage,
      name: STAGES[stage].name,
      from,
      to,
      says:
        afterSwitch(path, stage, from) ??
        [STAGES[stage].does, stageLesson(path, stage, marks)].filter(Boolean).join(' '),
      functions: [...new Set(marks.flatMap((mark) => (mark.cause ? [] : mark.function)))],
      notable: marks.flatMap(({ note }, at) => (note ? { at: from + at, note } : []))
    };
  });

/** The place in `legs` of the one that holds this instruction. */
export const legAt = (legs: Leg[], at: number): number =>
  Math.max(
    0,
    legs.findLastIndex(({ from }) => from <= at)
  );

const ORDINARY: Record<Purpose, string> = {
  user: 'Ordinary code, with your own privilege.',
  crossing: 'Part of getting from one privilege level, and its stack, to the other.',
  registers: 'Puts a register somewhere safe, clears it, or brings it back.',
  bookkeeping: 'A check, a lock or a count that the kernel needs for itself.',
  mitigation: '',
  work: 'One step of the handler’s own job.'
};

export function describeMark(path: Path, mark: Mark): { name: string; says: string } {
  if (mark.note) {
    const { name, says } = NOTES[mark.note];
    return { name, says: [says, lessonAt(path, mark.note)].filter(Boolean).join(' ') };
  }
  if (!mark.cause) return { name: PURPOSES[mark.purpose], says: ORDINARY[mark.purpose] };
  const { name, does } = describeCause(mark.cause);
  return { name, says: `${does} With mitigations off, this instruction does not run.` };
}

export function walkTitle({ call, instructions, purposes, marks }: Path): string {
  const all = instructionCount(instructions);
  if (call === 'invalid') return `It takes ${all} to refuse a call that does not exist`;
  if (marks.some(({ stage }) => stage === 'switch'))
    return `A read that blocks runs ${all}, and comes out in another process`;
  return `Of the ${all} in ${CALLS[call].name}, ${formatNumber(purposes.work)} do what you asked for`;
}

/** In the order in which a call first meets them, more or less. */
const LABELLED: Purpose[] = ['crossing', 'registers', 'work', 'mitigation', 'bookkeeping'];

export const purposeLabels = ({ purposes }: Path): Label[] =>
  LABELLED.filter((purpose) => purposes[purpose] > 0).map((purpose) => ({
    name: PURPOSES[purpose].toLowerCase(),
    count: formatNumber(purposes[purpose]),
    tone: TONES[purpose],
    names: (mark) => mark.purpose === purpose
  }));

export const walkTable = ({ marks }: Path, legs: Leg[]): Table => ({
  columns: ['Stage', 'Instructions', 'Of them, mitigations', 'Functions'],
  rows: legs.map(({ name, from, to }) => {
    const its = marks.slice(from, to);
    const functions = new Set(its.map((mark) => plainName(mark.function)));
    return [name, its.length, its.filter(({ cause }) => cause).length, [...functions].join(', ')];
  })
});
