/** Lays a call's parts end to end in time. */
import { range, sum } from 'd3-array';
import type { PlacedPart } from '$lib/domain/cost/by-operation.ts';

/** In nanoseconds from the start of the first call. */
interface Stretch {
  part: PlacedPart;
  from: number;
  to: number;
}

/** The kernel's work holds a tooth for each return or indirect branch that a mitigation slows. */
export type Block = Stretch & { call: number; teeth: Stretch[] };

const isSpread = ({ place }: PlacedPart) => place === 'returns' || place === 'branches';

/** A trace counts the teeth but cannot time them, so those of each part are spaced evenly. */
function teethOf(spread: PlacedPart[], call: number, calls: number) {
  return spread
    .flatMap((part) => {
      const before = (nth: number) => Math.ceil((part.times * nth) / calls);
      const count = before(call + 1) - before(call);
      return range(count).map((nth) => ({ part, along: (nth + 0.5) / count }));
    })
    .sort((a, b) => a.along - b.along);
}

/** Calls that were timed together, such as an open and a close, each get an equal share. */
export function timelineOf(parts: PlacedPart[], calls: number): Block[] {
  const work = parts.findLast(({ place }) => place === 'work');
  const spread = parts.filter(isSpread);
  const solid = parts.filter((part) => !isSpread(part));
  let now = 0;
  return range(calls).flatMap((call) =>
    solid.map((part) => {
      const from = now;
      const placed = part === work ? teethOf(spread, call, calls) : [];
      const gap = part.ns / calls / (placed.length + 1);
      const teeth = placed.map(({ part: tooth }) => {
        const start = now + gap;
        now = start + tooth.ns / tooth.times;
        return { part: tooth, from: start, to: now };
      });
      now += gap;
      return { part, from, to: now, call, teeth };
    })
  );
}

/** Undefined once the call is over. */
export const blockAt = (blocks: Block[], ns: number): Block | undefined =>
  // Sums of many teeth may overshoot the total by a rounding error.
  blocks.find(({ to }) => ns < to * (1 - 1e-9));

/** How many of the guarded returns have begun by this time, and how many there are. */
export function returnsBy(blocks: Block[], ns: number): [begun: number, all: number] {
  const returns = blocks.flatMap(({ teeth }) => teeth).filter((it) => it.part.place === 'returns');
  return [sum(returns, ({ from }) => Number(from <= ns)), returns.length];
}

/** The middle of each block, for a reader who steps through the call. */
export const stopsOf = (blocks: Block[]): number[] => blocks.map(({ from, to }) => (from + to) / 2);

/** Ten million times slower than life, or a tenth of that, and so on, if it would take too long. */
export function slowdownFor(ns: number): number {
  const LONGEST_SECONDS = 40;
  return Math.min(1e7, 10 ** Math.floor(Math.log10((LONGEST_SECONDS * 1e9) / ns)));
}
