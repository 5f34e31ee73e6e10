/** A call's parts as marks: by cause, or by when they are paid. */
import type { Tone } from '$lib/charts/types.ts';
import type { Basis } from '$lib/domain/cost/basis.ts';
import { byStage, type Stage } from '$lib/domain/cost/by-stage.ts';
import type { CauseKind, CausePart, Causes } from '$lib/domain/cost/causes.ts';
import type { Result } from '$lib/domain/result/schema.ts';
import { cpuStepLink } from '../cpu-steps.ts';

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

/** The step of the drawn CPU that shows why this part is slow, if there is one. */
export const stepLinkOf = ({ kind, mitigations }: CausePart): string | null =>
  kind === 'kernel' ? null : cpuStepLink(kind === 'switch' ? kind : (mitigations[0] ?? ''));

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
