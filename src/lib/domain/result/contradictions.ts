// What syscost never writes of a run that it calls undisturbed. Such a file still opens, but counts
// in no statistic. The bounds lie beyond the benchmark's own, so that no honest run meets them.
import { headlineOf } from './headline.ts';
import type { Result, Timing } from './schema.ts';

const MOST_CLOCK_RATIO = 1.35;
const MOST_SPREAD = 0.25;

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
    !run.pinned && 'it was not held to one core'
  ].filter((found) => found !== false);
}
