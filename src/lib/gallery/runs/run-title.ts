import { describeMachine } from '../../analysis/machine.ts';
import { cpuLabel } from '../../figures/machine-label.ts';
import type { Run } from '../../result/schema.ts';

export const runTitle = ({ result }: Run): string =>
  result.submission?.name ?? cpuLabel(describeMachine(result.machine));

/** "2026-01-31 09:30 UTC" */
export const runDate = (date: string): string => `${date.slice(0, 16).replace('T', ' ')} UTC`;
