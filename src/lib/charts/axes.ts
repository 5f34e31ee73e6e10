import { minIndex } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { createContext } from 'svelte';
import type { Axis, Tone } from './types.ts';

type Options = Pick<Axis, 'format' | 'label'>;

/** About as many ticks as a phone has room for. */
const TICKS = 5;

/** The scale on which zero is 0% and `max` is 100%. */
export const percentOf = (max: number) => scaleLinear([0, max], [0, 100]);

/** An axis from zero to a round number at or past `max`. */
export function linearAxis(max: number, options: Options): Axis {
  const at = percentOf(max > 0 ? max : 1).nice(TICKS - 1);
  return { ...options, ticks: at.ticks(TICKS - 1), at, valueAt: at.invert };
}

/** An axis from exactly `min` to `max`. Base 2 suits sizes and ratios. */
export function logAxis(min: number, max: number, options: Options & { base?: 2 }): Axis {
  const at = scaleLog([min, max], [0, 100])
    .base(options.base ?? 10)
    .clamp(true);
  // Over a long span, D3 offers minor ticks too, and marks them by giving them no label.
  const label = max / min > 10 ? at.tickFormat(TICKS) : String;
  return { ...options, ticks: at.ticks(TICKS).filter(label), at, valueAt: at.invert };
}

/** The axes of the Plot or Strip around a mark. Its fields are reactive, so do not destructure it. */
export const [getAxes, setAxes] = createContext<{ readonly x: Axis; readonly y: Axis }>();

/** A percentage short enough to keep prerendered pages small. */
export const percent = (value: number): string => `${Math.round(value * 100) / 100}%`;

/** A colour for a machine's or a method's line. The other tones are reserved for concepts. */
export const seriesTone = (index: number): Tone => `series-${index % 6}`;

/** The index of the value nearest to `target`, as they lie on a logarithmic axis. */
export const nearestIndex = (values: number[], target: number): number =>
  minIndex(values, (value) => Math.abs(Math.log(value / target)));
