/** A trace summed up: its name, and its instructions in each of the five stages. */
import type { Table, Tone } from '$lib/charts/types.ts';
import { inSentence } from '$lib/domain/text/words.ts';
import { counted, formatNumber } from '$lib/domain/text/units.ts';
import { CALLS } from '$lib/domain/trace/calls.ts';
import { settingName } from '$lib/domain/trace/names.ts';
import type { Path } from '$lib/domain/trace/path.ts';
import { PHASES } from '$lib/domain/trace/phases.ts';
import { referenceCpu, type TraceKey } from '$lib/domain/trace/set.ts';
import { STAGES, type Stage } from '$lib/domain/trace/stages.ts';

export const STAGE_TONES: Record<Stage, Tone> = {
  user: 'code',
  switch: 'crossing',
  entry: 'entry',
  handler: 'kernel',
  exit: 'entry'
};

export const instructionCount = (count: number): string => counted(count, 'instruction');

export const traceName = ({ kernel, cpu, setting }: TraceKey): string =>
  `Linux ${kernel} on an emulated ${referenceCpu(cpu).name}, ${inSentence(settingName(setting))}`;

const instructionsIn = ({ marks, counted }: Path, stage: string): number =>
  marks.slice(...counted).filter(({ phase }) => PHASES[phase].stage === stage).length;

export function outlineTitle(path: Path): string {
  const [all, handler] = [instructionCount(path.instructions), instructionsIn(path, 'handler')];
  if (path.call === 'read-blocking')
    return `A read that blocks runs ${all}, and ends in another process`;
  return handler === 0
    ? `It takes ${all} to refuse a call that does not exist`
    : `Of the ${all} in ${CALLS[path.call].name}, ${formatNumber(handler)} do what you asked for`;
}

export const outlineTable = (path: Path): Table => ({
  columns: ['Stage', 'Instructions'],
  rows: Object.entries(STAGES)
    .filter(([stage]) => stage !== 'user')
    .map(([stage, name]) => [name, instructionsIn(path, stage)])
});
