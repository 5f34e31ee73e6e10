import { describeMachine } from '$lib/domain/machine/machine.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { cpuIn } from './machine-label.ts';

export const cpuOf = (run: Run): string =>
  cpuIn({ run, machine: describeMachine(run.result.machine) });
