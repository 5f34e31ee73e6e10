import { mitigationState } from '../analysis/mitigations-state.ts';
import { findPairs, machineKey, whyNotPaired, type Pair } from '../analysis/pairs.ts';
import type { Run } from '../result/schema.ts';

export type Pairing = { pair: Pair } | { nearest: Run; reasons: string[] } | null;

/** Another run of the machine, or one that its owner probably meant as the other half. */
const mightPair = ({ result: own }: Run, { result: other }: Run) =>
  machineKey(own) === machineKey(other) ||
  (own.machine.cpu.model_name === other.machine.cpu.model_name &&
    mitigationState(own.machine) !== mitigationState(other.machine));

/** The pair that a run completes, or else why the likeliest of the others is not its partner. */
export function pairingOf(run: Run, others: Run[]): Pairing {
  const [best] = others
    .filter((other) => other.id !== run.id && mightPair(run, other))
    .map((other) => ({ nearest: other, reasons: whyNotPaired(run.result, other.result) }))
    .sort(
      (a, b) =>
        a.reasons.length - b.reasons.length ||
        b.nearest.result.run.date.localeCompare(a.nearest.result.run.date)
    );
  if (!best) return null;
  const [pair] = findPairs([run, best.nearest]);
  return pair ? { pair } : best;
}
