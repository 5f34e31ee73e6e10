/** What a step of the drawn CPU costs on real machines. */
import { sum } from 'd3-array';
import type { Table } from '$lib/charts/types.ts';
import { isMostlyNamed, type CausePart, type Causes } from '$lib/domain/cost/causes.ts';
import { formatTime, roughly } from '$lib/domain/text/units.ts';
import type { View } from '$lib/figures/chosen/view.ts';
import { CPU_STEPS, cpuStepOf, type CpuStepId } from '$lib/figures/cpu-steps.ts';
import { rowLabel } from '$lib/figures/machine-label.ts';
import { STEPS } from './steps.ts';

export interface CostRow {
  label: string;
  parts: CausePart[];
  text: string;
}

/** The step about Spectre stands for all mitigations together. */
export function isPartOf(step: CpuStepId, { kind, mitigations }: CausePart): boolean {
  if (step === 'switch') return kind === 'switch';
  if (kind !== 'mitigation') return false;
  return step === 'guess' || mitigations.some((id) => cpuStepOf(id) === step);
}

function costIn(step: CpuStepId, causes: Causes): string {
  const own = causes.parts.filter((part) => isPartOf(step, part));
  if (own.length === 0) return isMostlyNamed(causes) ? 'none' : 'unknown';
  const isShared = step !== 'guess' && own.some(({ mitigations }) => mitigations.length > 1);
  return `${isShared ? 'up to ' : ''}${formatTime(roughly(sum(own, ({ ns }) => ns)))}`;
}

const nameOf = (step: CpuStepId): string =>
  ({ switch: 'Mode switch', guess: 'All mitigations' })[step as string] ?? STEPS[step].tab;

export function costsOf(step: CpuStepId, { rows: runs, causes }: Pick<View, 'rows' | 'causes'>) {
  const machines = runs.flatMap((run) => {
    const own = causes[run.id];
    return own ? { ...own, label: rowLabel({ run, machine: own.machine }).label } : [];
  });
  const rows: CostRow[] = machines.map((each) => ({ ...each, text: costIn(step, each) }));
  const table: Table = {
    columns: ['In a null call', ...CPU_STEPS.map(nameOf)],
    rows: machines.map((each) => [each.label, ...CPU_STEPS.map((id) => costIn(id, each))])
  };
  return { heading: `${nameOf(step)} in a real null call`, rows, table };
}
