import { describeMachine } from '../../analysis/machine.ts';
import { isShared } from '../../data/own-runs.svelte.ts';
import { cpuLabel } from '../../figures/machine-label.ts';
import type { Run } from '../../result/schema.ts';

export const runTitle = ({ id, result }: Run): string =>
  isShared(id)
    ? 'A run shared in this link'
    : (result.submission?.name ?? cpuLabel(describeMachine(result.machine)));
