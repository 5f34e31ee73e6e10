/** A trace in five stages: all that the explainer carries of it until the reader asks for more. */
import type { Table, Tone } from '$lib/charts/types.ts';
import { inSentence } from '$lib/domain/text/words.ts';
import { counted, formatNumber } from '$lib/domain/text/units.ts';
import { CALLS } from '$lib/domain/trace/calls.ts';
import { settingName } from '$lib/domain/trace/names.ts';
import { referenceCpu, type TraceKey } from '$lib/domain/trace/set.ts';
import { STAGES, type Stage } from '$lib/domain/trace/stages.ts';

export interface Outline extends TraceKey {
  /** Instructions in each. Those of user space are the ones before the call, and are in no total. */
  stages: Record<Stage, number>;
}

export const STAGE_IDS = Object.keys(STAGES) as Stage[];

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

/** The place in the trace of a stage's first instruction. */
export function stageStart({ stages: { user, entry, handler } }: Outline, stage: Stage): number {
  const kernel = user + 1;
  const starts = { entry: kernel, handler: kernel + entry, exit: kernel + entry + handler };
  return { user: 0, switch: user, ...starts }[stage];
}

export function outlineTitle({ call, stages }: Outline): string {
  const all = instructionCount(stages.switch + stages.entry + stages.handler + stages.exit);
  if (call === 'read-blocking')
    return `A read that blocks runs ${all}, and ends in another process`;
  return stages.handler === 0
    ? `It takes ${all} to refuse a call that does not exist`
    : `Of the ${all} in ${CALLS[call].name}, ${formatNumber(stages.handler)} do what you asked for`;
}

export const outlineTable = ({ stages }: Outline): Table => ({
  columns: ['Stage', 'Instructions'],
  rows: STAGE_IDS.slice(1).map((stage) => [STAGES[stage].name, stages[stage]])
});
