import type { Result } from '../result/schema.ts';

export type Workload = 'pages' | 'branches';

/** A piece of user code timed alone and with one call in it. The excess is the after-effect. */
export interface AfterEffect {
  size: number;
  aloneNs: number;
  callNs: number;
  togetherNs: number;
  noiseNs: number;
  /** Zero where the excess is inside the noise. */
  excessNs: number;
}

export function afterEffects(result: Result, workload: Workload): AfterEffect[] {
  const alone = result.sweeps[`after_${workload}_alone`];
  const together = result.sweeps[`after_${workload}_with_call`];
  const call = result.probes.getppid_inline;
  if (!alone || !together || !call) return [];

  return alone.size.flatMap((size, index) => {
    const match = together.size.indexOf(size);
    const [aloneNs, togetherNs] = [alone.ns[index], together.ns[match]];
    if (aloneNs === undefined || togetherNs === undefined) return [];
    const noiseNs =
      (alone.spread_ns[index] ?? 0) + (together.spread_ns[match] ?? 0) + call.spread_ns;
    const excess = togetherNs - aloneNs - call.ns;
    const excessNs = excess > noiseNs ? excess : 0;
    return { size, aloneNs, callNs: call.ns, togetherNs, noiseNs, excessNs };
  });
}

/** The largest after-effect that stands clear of the noise, if any does. */
export function worstAfterEffect(effects: AfterEffect[]): AfterEffect | null {
  const [worst] = effects.toSorted((a, b) => b.excessNs - a.excessNs);
  return worst && worst.excessNs > 0 ? worst : null;
}

/** The kind of code that a call disturbs more on this machine. */
export function worstWorkload(result: Result): Workload {
  const worst = (workload: Workload) =>
    worstAfterEffect(afterEffects(result, workload))?.excessNs ?? 0;
  return worst('branches') > worst('pages') ? 'branches' : 'pages';
}
