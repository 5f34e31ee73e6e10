import { describeMachine } from '$lib/domain/machine/machine.ts';
import { cpuLabel } from '../machine-label.ts';
import type { Run } from '$lib/domain/result/schema.ts';

export const runTitle = ({ result }: Run): string =>
  result.submission?.name ?? result.label ?? cpuLabel(describeMachine(result.machine));
