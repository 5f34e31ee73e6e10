/** Error bars: where the same machine's next run will land, 19 times in 20. */
import { HEADLINE, headlineOf } from '../result/headline.ts';
import { PROBE_GROUPS } from '../result/probe-catalogue.ts';
import type { Result, Timing } from '../result/schema.ts';
import { formatNumber, formatTime, roughly, type TimeUnit } from '../text/units.ts';

/**
 * What moves between runs and holds still within one, so that no run can see it. Each is a standard
 * deviation and a share, from repeated runs of the machine that drifts most. `clock` is the core's,
 * which moves nanoseconds and not cycles. The terminal's are in native-bench/src/run/interval.h.
 */
export const DRIFT = { headline: 0.005, call: 0.025, large: 0.1, clock: 0.025 };

const NORMAL_95 = 1.96;

/** A long operation, fresh memory or an interpreter's heap is different in every run. */
function driftOf(probe: string, { gated }: Timing): number {
  if (probe === HEADLINE) return DRIFT.headline;
  const isLarge =
    gated === false || probe === 'page_fault' || Object.hasOwn(PROBE_GROUPS.Languages, probe);
  return isLarge ? DRIFT.large : DRIFT.call;
}

/** How runs scatter around their mean: a standard deviation, as a share. */
export function scatter(probe: string, timing: Timing, unit: TimeUnit): number {
  const { ns, cycles, error_ns, error_cycles } = timing;
  const own = unit === 'cycles' && cycles && error_cycles ? error_cycles / cycles : error_ns / ns;
  return Math.hypot(own / NORMAL_95, driftOf(probe, timing), unit === 'ns' ? DRIFT.clock : 0);
}

/** Half the interval, in `unit`. This run and the next both scatter, hence the root of two. */
export const margin = (probe: string, timing: Timing, unit: TimeUnit = 'ns'): number =>
  Math.SQRT2 *
  (timing.ns ? NORMAL_95 * scatter(probe, timing, unit) * timing[unit] : timing.error_ns);

/** A toggle sets two processes against each other, and each may settle at a cost of its own. */
export const toggleMargin = (addedNs: number, errorNs: number): number =>
  Math.SQRT2 * Math.hypot(errorNs, NORMAL_95 * Math.hypot(DRIFT.large, DRIFT.clock) * addedNs);

/** " (± 34 ns)", to follow the headline; nothing for a disturbed run, which says little of the next. */
export function headlineBar(result: Result, unit: TimeUnit): string {
  const within = roughly(margin(HEADLINE, headlineOf(result), unit));
  return result.quality.disturbed
    ? ''
    : ` (±\u00a0${(unit === 'ns' ? formatTime : formatNumber)(within)})`;
}
