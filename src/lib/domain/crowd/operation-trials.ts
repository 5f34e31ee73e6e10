/** The model of real calls, tried where the answer is known: hide one CPU's timing, and predict it. */
import { median, sum } from 'd3-array';
import type { Machine } from '../cost/by-operation.ts';
import { isMostlyNamed } from '../cost/causes.ts';
import { pricedPieces } from '../cost/operation-pieces.ts';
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
const TOLERANCE = 1 / 3;

export const isHit = (predicted: number, measured: number): boolean =>
  Math.abs(predicted / measured - 1) <= TOLERANCE;

/** An operation's cycles, and those that each model takes for the mode switch and mitigations. */
function split(machine: Machine, id: OperationId) {
  const { calls } = OPERATIONS[id];
  const measured = machine.run.result.probes[id]?.cycles;
  const isPriced = machine.evidence.traced[id] && isMostlyNamed(machine);
  if (!measured || !isPriced || typeof calls !== 'number') return [];
  const overhead = machine.parts.filter(({ kind }) => kind !== 'kernel');
  return {
    cpu: machine.machine.microarchitecture ?? machine.machine.cpuName,
    measured,
    predicted: sum(pricedPieces(machine, { id, calls }), ({ value }) => value),
    onceACall: calls * sum(overhead, ({ cycles }) => cycles)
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
