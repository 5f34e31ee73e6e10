import {
  breakdown,
  conceptOf,
  INLINE_NULL_CALLS,
  mitigatedShare,
  type Part
} from '$lib/domain/cost/breakdown.ts';
import {
  formatCost,
  formatShare,
  roundKeepingSum,
  withUnit,
  formatNumber,
  type TimeUnit
} from '$lib/domain/text/units.ts';
import type { Segment } from '$lib/charts/types.ts';
import { mainUnit } from '$lib/domain/result/cycles.ts';
import { headlineOf } from '$lib/domain/result/headline.ts';
import type { Result } from '$lib/domain/result/schema.ts';

/** The share of the headline call spent on the way in and out, or null if that is not known apart. */
export function crossingShare(result: Result): number | null {
  const crossing = breakdown(result).filter((part) => conceptOf(part) === 'crossing');
  if (crossing.some(({ stages }) => stages.includes('handler'))) return null;
  return crossing.reduce((sum, part) => sum + part.ns, 0) / headlineOf(result).ns;
}

export function breakdownTitle(result: Result, unit: TimeUnit): string {
  const total = formatCost(headlineOf(result)[unit], unit);
  const share = crossingShare(result);
  if (!INLINE_NULL_CALLS.some((id) => id !== 'getppid_inline' && id in result.probes))
    return `One call takes ${total}; this run did not measure its parts`;
  return share === null
    ? `One call takes ${total}, and this run cannot tell its handler from the crossing`
    : `One call takes ${total}, and ${formatShare(share)} of that is getting in and out`;
}

/** The parts' costs as text, rounded so that a reader who adds them up gets the total shown. */
export function partCosts(parts: Part[], unit: TimeUnit): string[] {
  const total = parts.reduce((sum, part) => sum + part[unit], 0);
  const steps = total < 100 ? 10 : 1;
  return roundKeepingSum(parts.map((part) => part[unit] * steps)).map((value) =>
    withUnit(formatNumber(value / steps), unit)
  );
}

/** A part's colours: what is always paid, then what mitigations add if there is a run without them. */
export function partSegments(part: Part, on: Result, off?: Result | null): Segment[] {
  const size = part[mainUnit(on)];
  const added = off ? size * mitigatedShare(part, on, off) : 0;
  return [
    { value: size - added, tone: conceptOf(part) },
    { value: added, tone: 'mitigation' }
  ];
}
