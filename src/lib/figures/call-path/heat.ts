/** A run's samples, laid along a reference path. */
import { group, sum } from 'd3-array';
import { describeMachine } from '$lib/domain/machine/machine.ts';
import { AFTER_SYSCALL, type SampledShare } from '$lib/domain/cost/sampled.ts';
import { formatShare } from '$lib/domain/text/units.ts';
import type { MachineFacts } from '$lib/domain/result/machine-schema.ts';
import { plainName } from '$lib/domain/trace/align.ts';
import type { Path } from '$lib/domain/trace/path.ts';
import { stretches } from './picture.ts';

export interface Heat {
  /** Each mark's even part of the share of its function, or of its stretch. */
  density: number[];
  /** The way in, the part with interrupts on, and the way out. */
  stretches: { from: number; to: number; share: number; late: boolean }[];
  /** Of the samples that were taken on time. */
  byFunction: Map<string, number>;
  /** In functions that the reference kernel does not run. */
  elsewhere: number;
}

/** The traces are of 64-bit programs on x86 and Arm. Others enter by other code. */
export function sharesPath(facts: MachineFacts): boolean {
  const { arch, compat } = describeMachine(facts);
  return !compat && (arch === 'x86_64' || arch === 'aarch64');
}

export function heatOf({ marks, counted: [trap, end] }: Path, shares: SampledShare[]): Heat | null {
  const after = (note: string) => marks.findIndex((mark) => mark.note === note) + 1;
  const [on, off] = [after('interrupts-on'), after('interrupts-off')];
  if (shares.length === 0 || on === 0 || off === 0) return null;

  const places = marks.map((_, at) => at);
  const isUser = (at: number) => at < trap || at >= end;
  // Where samples come late, none can have landed in code that runs with interrupts off.
  const isBlind = shares.some(({ late }) => late);
  const visible = group(
    places.filter((at) => !isUser(at) && (!isBlind || (at >= on && at < off))),
    (at) => plainName(marks[at]?.function ?? '')
  );
  function placesOf({ function: name, stage, late }: SampledShare): number[] {
    if (late) return stage === 'way-in' ? places.slice(trap, on) : places.slice(off, end);
    if (stage === 'user') return places.filter(isUser);
    return name === AFTER_SYSCALL ? [end - 1] : (visible.get(plainName(name)) ?? []);
  }

  const density = marks.map(() => 0);
  const byFunction = new Map<string, number>();
  let elsewhere = 0;
  for (const row of shares) {
    const [its, name] = [placesOf(row), plainName(row.function)];
    if (its.length === 0) elsewhere += row.share;
    if (!row.late) byFunction.set(name, (byFunction.get(name) ?? 0) + row.share);
    for (const at of its) density[at] = (density[at] ?? 0) + row.share / its.length;
  }
  const stretch = (from: number, to: number, stage?: string) => ({
    from,
    to,
    share: sum(density.slice(from, to)),
    late: shares.some((row) => row.late && row.stage === stage)
  });
  return {
    density,
    stretches: [stretch(trap, on, 'way-in'), stretch(on, off), stretch(off, end, 'way-out')],
    byFunction,
    elsewhere
  };
}

/** As an SVG path one unit high, whose area over a stretch is that stretch's share. */
export function heatOutline({ density, stretches: parts }: Heat) {
  const peak = Math.max(...density);
  const isLate = (at: number) => parts.some(({ from, to, late }) => late && at >= from && at < to);
  const d = stretches(density, (value) => value)
    .filter(({ from, first }) => first > 0 && !isLate(from))
    .map(({ from, to, first }) => `M${from} 1V${(1 - first / peak).toFixed(3)}H${to}V1`);
  return { peak, d: d.join('') };
}

/** What the samples can say of one instruction. */
export function heatSentence(heat: Heat, { marks }: Path, at: number): string {
  const blind = heat.stretches.find(({ from, to, late }) => late && at >= from && at < to);
  if (blind) return `${formatShare(blind.share)} of samples fell due somewhere in this stretch.`;
  const share = heat.byFunction.get(plainName(marks[at]?.function ?? ''));
  return share ? `${formatShare(share)} of samples landed in this function.` : '';
}
