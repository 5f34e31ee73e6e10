/** Gathers what by-operation.ts needs besides a run's timings and its null call's causes. */
import { min } from 'd3-array';
import { archOf } from '../machine/machine.ts';
import { replayedCycles, syscallMitigations } from '../machine/mitigations.ts';
import { HEADLINE } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { isOwnTime, labelOf } from './by-cause.ts';
import type { OperationEvidence } from './causes.ts';
import { returnsOn, type Reference } from './reference.ts';

export function operationEvidence(
  result: Result,
  reference: Reference,
  off?: { evidence: 'pair' | 'sibling'; cycles: Record<string, number> }
): OperationEvidence {
  const { machine } = result;
  const running = isOwnTime(result) ? syscallMitigations(machine) : [];
  // The traces are of x86-64 kernels, and say nothing of another architecture's paths.
  const counts = isOwnTime(result) && archOf(machine) === 'x86_64' ? reference.counts : {};
  const nullReturns = returnsOn(machine.kernel.release, reference);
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
    traced: Object.fromEntries(
      Object.entries(counts).map(([id, { returns, branches }]) => [
        id,
        {
          returns: id === HEADLINE ? (nullReturns ?? returns) : returns,
          branches,
          fastest: min(reference.bare, ({ cycles }) => cycles[id]) ?? null
        }
      ])
    ),
    off: off ?? null
  };
}
