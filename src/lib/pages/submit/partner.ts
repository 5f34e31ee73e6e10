import { mitigationState } from '$lib/domain/machine/mitigations-state.ts';
import { findPairs, machineKey, whyNotPaired, type Pair } from '$lib/domain/crowd/pairs.ts';
import type { Run } from '$lib/domain/result/schema.ts';

export type Pairing = { pair: Pair } | { nearest: Run; reasons: string[] } | null;

const isSameSide = (a: Run, b: Run) =>
  mitigationState(a.result.machine) === mitigationState(b.result.machine);

/** Another run of the machine, or one that its owner probably meant as the other half. */
const mightPair = (a: Run, b: Run) =>
  machineKey(a.result) === machineKey(b.result) ||
  (a.result.machine.cpu.model_name === b.result.machine.cpu.model_name && !isSameSide(a, b));

/** The pair that a run completes, or else why the likeliest of the others is not its partner. */
export function partnerOf(run: Run, others: Run[]): Pairing {
  const candidates = others
    .filter((other) => other.id !== run.id && mightPair(run, other))
    .map((other) => ({ nearest: other, reasons: whyNotPaired(run.result, other.result) }))
    .sort(
      (a, b) =>
        // Two tries at the same side have little else against them, yet neither is meant for the other.
        Number(isSameSide(run, a.nearest)) - Number(isSameSide(run, b.nearest)) ||
        a.reasons.length - b.reasons.length ||
        b.nearest.result.run.date.localeCompare(a.nearest.result.run.date)
    );
  const [pair] = candidates.flatMap(({ nearest }) => findPairs([run, nearest]));
  return pair ? { pair } : (candidates[0] ?? null);
}
