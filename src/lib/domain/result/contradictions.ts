// Figures that an undisturbed run cannot have. A file that is marked undisturbed and has them still
// opens, but counts in no statistic. It was edited, or its syscost missed the disturbance.
import { headlineOf } from './headline.ts';
import type { Result, Timing } from './schema.ts';

const MOST_CLOCK_RATIO = 1.35;
const MOST_SPREAD = 0.25;

/**
 * In a guest on a Zen 5 server, a call takes 4.0 to 4.4 cycles alone and 5.0 or more beside a
 * neighbour that slows the null call by a tenth. syscost 2.0.0 does not notice that neighbour.
 * The benchmark's own bound is in core_design.c.
 */
const SHARED_CALL_CYCLES = 4.7;

function callsWereSlow({ machine: { cpu, environment }, probes }: Result): boolean {
  const isZen5Server =
    cpu.vendor_id === 'AuthenticAMD' && cpu.family === 0x1a && (cpu.model ?? 0) <= 0x1f;
  const isSlow = (call?: Timing) => call?.gated === true && call.cycles > SHARED_CALL_CYCLES;
  const calls = [probes.function_call, probes.replay_plain_ret];
  return isZen5Server && environment.virtualized === true && calls.every(isSlow);
}

/** How many times faster or slower than the run's clock a timing's own two figures imply. */
export function clockMismatch({ ns, cycles }: Timing, clockGhz: number): number {
  const ratio = cycles / ns / clockGhz;
  return Math.max(ratio, 1 / ratio);
}

/** Each completes "It is marked undisturbed, yet …". */
export function contradictions(result: Result): string[] {
  const { quality, run } = result;
  if (quality.disturbed) return [];
  const headline = headlineOf(result);
  const { ns, cycles, spread_ns, error_ns } = headline;
  const spread = Math.max(spread_ns, error_ns);
  return [
    cycles > 0 &&
      clockMismatch(headline, quality.clock_ghz) > MOST_CLOCK_RATIO &&
      `${cycles} cycles do not take ${ns} ns at its ${quality.clock_ghz} GHz`,
    spread > MOST_SPREAD * ns && `its ${ns} ns vary by ${spread} ns`,
    callsWereSlow(result) &&
      `a function call took ${result.probes.function_call?.cycles} cycles, where this CPU takes 4 when no other thread shares its core`,
    !run.pinned && 'it was not held to one core'
  ].filter((found) => found !== false);
}

export const isUndisturbed = (result: Result): boolean =>
  !result.quality.disturbed && contradictions(result).length === 0;
