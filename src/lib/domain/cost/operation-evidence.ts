/** Gathers what by-operation.ts needs besides a run's timings and its null call's causes. */
import { min, rollups } from 'd3-array';
import { archOf } from '../machine/machine.ts';
import { replayedCycles, syscallMitigations } from '../machine/mitigations.ts';
import { hasCycles } from '../result/cycles.ts';
import { HEADLINE } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { isOwnTime, labelOf } from './by-cause.ts';
import type { OperationEvidence } from './causes.ts';
import { NO_REFERENCE, returnsOn, type Reference } from './reference.ts';

export function operationEvidence(
  result: Result,
  reference: Reference,
  off?: { evidence: 'pair' | 'sibling'; cycles: Record<string, number> }
): OperationEvidence {
  const { machine } = result;
  const running = isOwnTime(result) ? syscallMitigations(machine) : [];
  // The traces and the bare runs are of x86-64, and say nothing of another architecture.
  const isComparable = isOwnTime(result) && archOf(machine) === 'x86_64' && hasCycles(result);
  const { counts, bare } = isComparable ? reference : NO_REFERENCE;
  const timings = bare.flatMap(({ cycles }) => Object.entries(cycles));
  // The null call alone is traced on several kernels.
  const [nullCall, returns] = [counts[HEADLINE], returnsOn(machine.kernel.release, reference)];
  return {
    mitigations: running.map((mitigation) => ({
      id: mitigation.id,
      ...labelOf([mitigation]),
      paid: mitigation.each ?? 'call',
      atEntry: mitigation.where.includes('way-in'),
      atExit: mitigation.where.includes('way-out'),
      isSlight: mitigation.slight ?? false,
      cyclesEach: mitigation.each ? replayedCycles(mitigation, result) : null
    })),
    traced: { ...counts, ...(nullCall && returns && { [HEADLINE]: { ...nullCall, returns } }) },
    fastest: Object.fromEntries(
      rollups(
        timings,
        (same) => min(same, ([, cycles]) => cycles) ?? 0,
        ([id]) => id
      )
    ),
    off: off ?? null
  };
}
