import { extent, nice, range, ticks } from 'd3-array';
import { createContext } from 'svelte';
import type { Axis, Tone } from './types.ts';

type Options = Pick<Axis, 'format' | 'label'> & { ticks?: number[] };

/** As many as a phone has room for. */
const MOST_TICKS = 6;
const LEADING_DIGITS = [range(1, 10), [1, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];

/** From zero to a round number at or past `max`. */
export function linearAxis(max: number, options: Options): Axis {
  const [, high] = nice(0, max > 0 ? max : 1, 4);
  return {
    ...options,
    ticks: options.ticks ?? ticks(0, high, 4),
    at: (value) => (100 * value) / high,
    valueAt: (percent) => (high * percent) / 100
  };
}

/** The most that fit of the round numbers from `min` to `max`. */
function logTicks(min: number, max: number, base: number): number[] {
  const [low = 0, high = 0] = [min, max].map((end) => Math.log2(end) / Math.log2(base));
  const powers = range(Math.floor(low), Math.floor(high) + 1);
  const choices = [
    ...(base === 10 ? LEADING_DIGITS : [[1]]).map((digits) =>
      powers.flatMap((power) => digits.map((digit) => digit * base ** power))
    ),
    ticks(low, high, MOST_TICKS).map((power) => base ** power)
  ].map((choice) => choice.filter((tick) => tick >= min && tick <= max));
  const fitting = choices.find(({ length }) => length <= MOST_TICKS) ?? choices.at(-1) ?? [];
  return fitting.length > 1 ? fitting : ticks(min, max, 4);
}

/** From `min` to `max` exactly. Base 2 suits sizes. */
export function logAxis(min: number, max: number, options: Options & { base?: 2 }): Axis {
  const within = (share: number) => Math.max(0, Math.min(1, share));
  const span = Math.log(max / min) || 1;
  return {
    ...options,
    ticks:
      options.ticks?.filter((tick) => tick >= min && tick <= max) ??
      logTicks(min, max, options.base ?? 10),
    at: (value) => 100 * within(Math.log(Math.max(min, value) / min) / span),
    valueAt: (percent) => min * Math.exp(span * within(percent / 100))
  };
}

/** A logarithmic axis that holds every value, with a little room at each end. */
export function logAxisAround(values: number[], options: Options): Axis {
  const [low = 10, high = 1000] = extent(values.filter((value) => value > 0));
  return logAxis(low / 1.3, high * 1.3, options);
}

/** The axes of the Plot or Strip around a mark. Keep the object: its fields follow the chart. */
export const [getAxes, setAxes] = createContext<{ readonly x: Axis; readonly y: Axis }>();

/** A percentage short enough to keep prerendered pages small. */
export const percent = (value: number): string => `${Math.round(value * 100) / 100}%`;

/** For lines that stand for machines or methods, which must not borrow a concept's colour. */
export const seriesTone = (index: number): Tone => `series-${index % 6}`;

/** The index of the value nearest to `target`, as they lie on a logarithmic axis. */
export function nearestIndex(values: number[], target: number): number {
  const distances = values.map((value) => Math.abs(Math.log(value / target)));
  return distances.indexOf(Math.min(...distances));
}
