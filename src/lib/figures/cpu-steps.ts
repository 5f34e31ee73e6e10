/** The steps of the explainer's drawn CPU. The first screen links to them, so this file stays small. */
import { fragment } from '$lib/ui/address.svelte.ts';
import { link } from '$lib/ui/links.ts';

/** A step about a mitigation has that mitigation's id. */
export const CPU_STEPS = [
  'switch',
  'guess',
  'pti',
  'verw',
  'ibrs',
  'bhi-loop',
  'safe-ret'
] as const;
export type CpuStepId = (typeof CPU_STEPS)[number];

/** Mitigations that work as another does, and which that one's step explains too. */
const KIN: Record<string, CpuStepId> = { kpti: 'pti', bhb: 'bhi-loop', retpoline: 'safe-ret' };

export const cpuStepOf = (id: string): CpuStepId | undefined =>
  CPU_STEPS.find((each) => each === (KIN[id] ?? id));

/** The link to the step that explains a mitigation, or 'switch'. Null if no step does. */
export function cpuStepLink(id: string): string | null {
  const step = cpuStepOf(id);
  return step ? link('/') + fragment('cpu', { 'cpu.step': [step] }) : null;
}
