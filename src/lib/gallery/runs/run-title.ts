import { describeMachine } from '../../analysis/machine.ts';
import { cpuLabel } from '../../figures/machine-label.ts';
import type { Run } from '../../result/schema.ts';

export const runTitle = ({ result }: Run): string =>
  result.submission?.name ?? cpuLabel(describeMachine(result.machine));
