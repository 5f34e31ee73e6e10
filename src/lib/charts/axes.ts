import { scaleLinear, scaleLog } from 'd3-scale';
import type { Axis } from './types.ts';

type Options = Pick<Axis, 'format' | 'label'> & { ticks?: number[] };

/** From zero (or a negative `min`) to a round number at or past `max`. */
export function linearAxis(max: number, options: Options & { min?: number }): Axis {
  const scale = scaleLinear([options.min ?? 0, max > 0 ? max : 1], [0, 100]).nice(4);
  return { ...options, at: scale, valueAt: scale.invert, ticks: options.ticks ?? scale.ticks(4) };
}

/** From `min` to `max` exactly, with a tick at each power of ten unless others are given. */
export function logAxis(min: number, max: number, options: Options): Axis {
  const scale = scaleLog([min, max], [0, 100]).clamp(true);
  const decades: number[] = [];
  for (let power = Math.ceil(Math.log10(min)); 10 ** power <= max; power++) {
    decades.push(10 ** power);
  }
  const ticks = (options.ticks ?? decades).filter((tick) => tick >= min && tick <= max);
  return { ...options, at: scale, valueAt: scale.invert, ticks };
}

/** A percentage short enough to keep prerendered pages small. */
export const percent = (value: number): string => `${Math.round(value * 100) / 100}%`;

/** The index of the value nearest to `target`, as they lie on a logarithmic axis. */
export function nearestIndex(values: number[], target: number): number {
  const distances = values.map((value) => Math.abs(Math.log(value / target)));
  return distances.indexOf(Math.min(...distances));
}
