import { describeMachine } from '$lib/domain/machine/machine.ts';
import { cpuLabel, machineLabel } from '../machine-label.ts';
import type { Run } from '$lib/domain/result/schema.ts';

export const runTitle = ({ result }: Run): string =>
  result.submission?.name ?? result.label ?? cpuLabel(describeMachine(result.machine));

/** The machine, less what the title has said. */
export const runSubtitle = (run: Run): string =>
  machineLabel(describeMachine(run.result.machine)).replace(`${runTitle(run)}, `, '');
