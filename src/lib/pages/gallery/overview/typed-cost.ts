import type { TimeUnit } from '$lib/domain/text/units.ts';
import { positiveNumber } from '../browse/state.ts';

/** "50,000" and "50 000" are fifty thousand; "92,5" and "0,063" are decimals. */
export const readNumber = (text: string): number | null =>
  positiveNumber(text.replace(/[\s_]|(?<!^\s*0),(?=\d{3}\b)/g, '').replace(',', '.'));

/** A name counts from its first letter, so that it is understood while it is being typed. */
const UNITS: [names: string[], unit: TimeUnit, size: number][] = [
  [['cycles', 'clocks'], 'cycles', 1],
  [['ns', 'nsecs', 'nanoseconds'], 'ns', 1],
  [['us', 'usecs', 'µs', 'μs', 'microseconds'], 'ns', 1e3],
  [['ms', 'msecs', 'milliseconds'], 'ns', 1e6]
];

/** "150 cycles", "1.5 µs", "0.09 usecs/op". A bare number has no unit. */
export function readCost(text: string): { value: number; unit: TimeUnit | null } | null {
  const [, digits = '', name = ''] = /^(.*?)\s*(\p{L}*)(?:\/\p{L}*)?\s*$/u.exec(text) ?? [];
  const value = readNumber(digits);
  if (value === null) return null;
  if (!name) return { value, unit: null };
  const found = UNITS.find(([names]) => names.some((each) => each.startsWith(name.toLowerCase())));
  return found ? { value: Number((value * found[2]).toPrecision(12)), unit: found[1] } : null;
}
