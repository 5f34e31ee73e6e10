/** A call's parts as marks: by cause, or by when they are paid. */
import type { Tone } from '$lib/charts/types.ts';
import type { Basis } from '$lib/domain/cost/basis.ts';
import { byStage, type Stage } from '$lib/domain/cost/by-stage.ts';
import type { CauseKind, Causes } from '$lib/domain/cost/causes.ts';
import type { Result } from '$lib/domain/result/schema.ts';

export interface Bar {
  name: string;
  label: string;
  tone: Tone;
  ns: number;
  cycles: number;
  basis: Basis;
}

export const CAUSE_TONES: Record<CauseKind, Tone> = {
  switch: 'crossing',
  kernel: 'kernel',
  mitigation: 'mitigation',
  unexplained: 'neutral'
};

export const barByCause = ({ parts }: Causes): Bar[] =>
  parts.map((part) => ({
    ...part,
    name: part.evidence === 'elimination' ? `${part.name}, as the remainder` : part.name,
    tone: CAUSE_TONES[part.kind]
  }));

const STAGES: Record<Stage, { label: string; tone: Tone }> = {
  'way-in': { label: 'entry', tone: 'crossing' },
  'way-out': { label: 'exit', tone: 'crossing' },
  handler: { label: 'handler', tone: 'kernel' },
  back: { label: 'return', tone: 'code' }
};

export const barByTime = (result: Result): Bar[] =>
  byStage(result).map((part) => ({
    ...part,
    label: part.stages.map((stage) => STAGES[stage].label).join(' + '),
    tone: STAGES[part.stages.includes('way-out') ? 'way-out' : (part.stages[0] as Stage)].tone
  }));
