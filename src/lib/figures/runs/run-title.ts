import { describeMachine } from '$lib/domain/machine/machine.ts';
import { cpuLabel, machineLabel } from '../machine-label.ts';
import type { Run } from '$lib/domain/result/schema.ts';

export const runTitle = ({ result }: Run): string =>
  result.submission?.name ?? result.label ?? cpuLabel(describeMachine(result.machine));

/** Describes the machine, without the words that the run's title already has. */
export const runSubtitle = (run: Run): string =>
  machineLabel(describeMachine(run.result.machine)).replace(`${runTitle(run)}, `, '');
