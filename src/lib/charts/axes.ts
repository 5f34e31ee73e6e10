import { extent } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { createContext } from 'svelte';
import type { Axis, Tone } from './types.ts';

type Options = Pick<Axis, 'format' | 'label'> & { ticks?: number[] };

/** As many as a phone has room for. */
const MOST_TICKS = 6;
const LEADING_DIGITS = [/^\d/, /^[12357]/, /^[125]/, /^[13]/, /^1/];

/** From zero (or a negative `min`) to a round number at or past `max`. */
export function linearAxis(max: number, options: Options & { min?: number }): Axis {
  const scale = scaleLinear([options.min ?? 0, max > 0 ? max : 1], [0, 100]).nice(4);
  return { ...options, at: scale, valueAt: scale.invert, ticks: options.ticks ?? scale.ticks(4) };
}

/** From `min` to `max` exactly, with the roundest of d3's ticks. Base 2 suits sizes. */
export function logAxis(min: number, max: number, options: Options & { base?: 2 }): Axis {
  const scale = scaleLog([min, max], [0, 100]).clamp(true);
  const all = scale.base(options.base ?? 10).ticks(MOST_TICKS);
  const roundest = LEADING_DIGITS.map((digits) =>
    all.filter((tick) => options.base || digits.test(tick.toExponential()))
  ).find(({ length }) => length <= MOST_TICKS);
  const ticks = (options.ticks ?? roundest ?? all).filter((tick) => tick >= min && tick <= max);
  return { ...options, at: scale, valueAt: scale.invert, ticks };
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
