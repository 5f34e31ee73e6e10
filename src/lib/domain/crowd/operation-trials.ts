/** The model of real calls, tried where the answer is known: hide one CPU's timing, and predict it. */
import { median, sum } from 'd3-array';
import { byOperation, type Machine } from '../cost/by-operation.ts';
import { OPERATIONS, type OperationId } from '../cost/operations.ts';
import { HEADLINE } from '../result/headline.ts';

/** In cycles. */
export interface OperationTrial {
  cpu: string;
  operation: string;
  measured: number;
  predicted: number;
  /** The prediction of a model in which every mitigation is paid once a call. */
  onceACall: number;
}

/** A prediction counts as a hit within this share of the measurement. */
export const TOLERANCE = 1 / 3;

export const isHit = (predicted: number, measured: number): boolean =>
  Math.abs(predicted / measured - 1) <= TOLERANCE;

/** An operation's cycles, and those that each model takes for the mode switch and mitigations. */
function split(machine: Machine, id: OperationId) {
  // A run with mitigations off would give the answer away.
  const unaided = { ...machine, evidence: { ...machine.evidence, off: null } };
  const divided = byOperation(unaided, id);
  if (!divided?.isTraced || divided.isLowerBound) return [];
  const overhead = (parts: Machine['parts']) =>
    sum(parts, ({ kind, cycles }) => (kind === 'kernel' ? 0 : cycles));
  return {
    cpu: machine.machine.microarchitecture ?? machine.machine.cpuName,
    measured: divided.cycles,
    predicted: overhead(divided.parts),
    onceACall: divided.calls * overhead(machine.parts)
  };
}

/**
 * For each CPU and traced operation: its own mode switch and mitigations, from its null call and
 * its replays, plus the median of what the kernel's work comes to on the other CPUs.
 */
export const operationTrials = (machines: Machine[]): OperationTrial[] =>
  (Object.keys(OPERATIONS) as OperationId[])
    .filter((id) => id !== HEADLINE)
    .flatMap((id) => {
      const all = machines.flatMap((machine) => split(machine, id));
      return all.flatMap((own) => {
        const others = all.filter((each) => each !== own);
        const by = (model: 'predicted' | 'onceACall') =>
          own[model] + (median(others, (each) => each.measured - each[model]) ?? 0);
        if (others.length === 0) return [];
        const operation = OPERATIONS[id].label;
        return { ...own, operation, predicted: by('predicted'), onceACall: by('onceACall') };
      });
    });
