/**
 * Error bars: where the same machine's next run will land, 19 times in 20. They are in cycles,
 * because a core's clock can move by a third between runs, and nanoseconds move with it.
 */
import type { Cpu } from '../machine/cpu-identity.ts';
import { isUndisturbed } from '../result/contradictions.ts';
import { mainUnit } from '../result/cycles.ts';
import { HEADLINE } from '../result/headline.ts';
import { PROBE_GROUPS } from '../result/probe-catalogue.ts';
import type { Result, Timing } from '../result/schema.ts';
import type { TimeUnit } from '../text/units.ts';

/**
 * Some costs move between runs and hold still within one, so no run can see them move. Each floor is
 * a standard deviation, as a share, from repeated runs of the CPU that has needed the widest.
 * `steady` replaces `headline` on the CPUs below. `clock` is the core's usual drift over minutes,
 * which is added for nanoseconds. native-bench/src/run/interval.h has the terminal's copy.
 */
export const DRIFT = { headline: 0.015, steady: 0.005, call: 0.025, large: 0.1, clock: 0.025 };

/** Repeated runs have shown the null call to hold still on these. core_design.c has the same list. */
export const STEADY_CPUS = [
  { name: 'Skylake', vendor: 'GenuineIntel', family: 6, model: 0x55 },
  { name: 'Ice Lake', vendor: 'GenuineIntel', family: 6, model: 0x6a },
  { name: 'Emerald Rapids', vendor: 'GenuineIntel', family: 6, model: 0xcf },
  { name: 'Zen 4', vendor: 'AuthenticAMD', family: 0x19, model: 0x11 }
];

const isSteady = (cpu: Cpu) =>
  STEADY_CPUS.some(
    ({ vendor, family, model }) =>
      cpu.vendor_id === vendor && cpu.family === family && cpu.model === model
  );

const NORMAL_95 = 1.96;

/** Fresh pages differ in every run, and main memory does not keep pace with the core's clock. */
const BOUND_BY_MEMORY = ['page_fault', 'cache_miss'];

function driftOf(probe: string, { gated }: Timing, cpu: Cpu): number {
  if (probe === HEADLINE) return isSteady(cpu) ? DRIFT.steady : DRIFT.headline;
  // A long operation, or an interpreter's heap, is also different in every run.
  const isLarge =
    gated === false ||
    BOUND_BY_MEMORY.includes(probe) ||
    Object.hasOwn(PROBE_GROUPS.Languages, probe);
  return isLarge ? DRIFT.large : DRIFT.call;
}

/** How runs scatter around their mean: a standard deviation, as a share. */
export function scatter(probe: string, timing: Timing, unit: TimeUnit, cpu: Cpu): number {
  const { ns, cycles, error_ns, error_cycles } = timing;
  const own = unit === 'cycles' && cycles && error_cycles ? error_cycles / cycles : error_ns / ns;
  return Math.hypot(own / NORMAL_95, driftOf(probe, timing, cpu), unit === 'ns' ? DRIFT.clock : 0);
}

/**
 * Half the interval, in cycles. A run without cycles gets it in nanoseconds, which holds only at the
 * same clock speed. A disturbed run has none, because it says little about the next.
 */
export function margin(result: Result, probe: string): number | null {
  const [timing, unit] = [result.probes[probe], mainUnit(result)] as const;
  if (!timing?.ns || !isUndisturbed(result)) return null;
  // This run and the next both scatter, hence the root of two.
  return Math.SQRT2 * NORMAL_95 * scatter(probe, timing, unit, result.machine.cpu) * timing[unit];
}

/** A toggle sets two processes against each other, and each may settle at a cost of its own. */
export const toggleMargin = (addedNs: number, errorNs: number): number =>
  Math.SQRT2 * Math.hypot(errorNs, NORMAL_95 * Math.hypot(DRIFT.large, DRIFT.clock) * addedNs);
