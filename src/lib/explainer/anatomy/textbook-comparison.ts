import { breakdown, conceptOf } from '../../analysis/breakdown.ts';
import { formatCycles, formatShare } from '../../analysis/units.ts';
import type { BarRow } from '../../charts/types.ts';
import { hasCycles, mainUnit } from '../../result/cycles.ts';
import { HEADLINE, headlineOf } from '../../result/headline.ts';
import type { Result } from '../../result/schema.ts';

export const WORK_NEEDS = ['stat'];

const CALLS = { [HEADLINE]: 'getppid', read_1b: 'read one byte', stat: 'stat a file' };

/** The null call's own parts, with whatever a call takes beyond it counted as the kernel's work. */
export function callRows(result: Result): BarRow[] {
  if (!hasCycles(result)) return [];
  const parts = breakdown(result).map((part) => ({ value: part.cycles, tone: conceptOf(part) }));
  return Object.entries(CALLS).flatMap(([id, label]) => {
    const cycles = result.probes[id]?.cycles;
    if (!cycles) return [];
    const work = cycles - headlineOf(result).cycles;
    const segments =
      work < 0
        ? [{ value: cycles, tone: 'crossing' as const }]
        : parts.toSpliced(1, 0, { value: work, tone: 'kernel' });
    return { label, note: 'measured', text: formatCycles(cycles), segments };
  });
}

export function workTitle(result: Result): string {
  const unit = mainUnit(result);
  const share = headlineOf(result)[unit] / (result.probes.stat?.[unit] ?? NaN);
  if (share >= 1) return 'Here even a call that does real work costs no more than a null call';
  return `When the call does real work, as stat does, a null call’s cost is ${formatShare(share)} of the bill`;
}
