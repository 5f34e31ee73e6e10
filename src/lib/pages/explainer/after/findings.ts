import {
  worstAfterEffect,
  type AfterEffect,
  type Workload
} from '$lib/domain/cost/after-effects.ts';
import { formatNumber, formatTime } from '$lib/domain/text/units.ts';

export const AFTER_NEEDS = ['after_pages_alone', 'after_pages_with_call', 'getppid_inline'];

export const workloadSize = (size: number, workload: Workload): string =>
  `${formatNumber(size)} ${size === 1 ? { pages: 'page', branches: 'branch' }[workload] : workload}`;

export function afterTitle(effects: AfterEffect[], workload: Workload): string {
  const worst = worstAfterEffect(effects);
  const code = workload === 'pages' ? 'a walk through memory' : 'branching code';
  if (!worst) return `After a null call, ${code} is no slower than the noise can show`;
  return `After a null call, ${code} pays up to ${formatTime(worst.excessNs)} more, at ${workloadSize(worst.size, workload)}`;
}
