/** Numbers as the site writes them: three significant digits, and a unit that never wraps away. */

const NO_BREAK = '\u00a0';

// Without Intl, whose first use holds a phone up for a tenth of a second.
const withCommas = (value: number): string =>
  String(value).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
// A half rounds up whatever its last bits, as in the terminal's summary.
const significant = (value: number, digits: number): string =>
  withCommas(Number((value * (1 + 1e-12)).toPrecision(digits)));
const twoDigitsOrWhole = (value: number): string =>
  Math.abs(value) >= 10 ? withCommas(Math.round(value)) : significant(value, 2);

export type TimeUnit = 'ns' | 'cycles';

export const UNITS = [
  { value: 'ns', label: 'ns' },
  { value: 'cycles', label: 'cycles' }
] as const;

/** Two significant digits, which is all that an estimate or a rule of thumb deserves. */
export const roughly = (value: number): number => Number(value.toPrecision(2));

export const withUnit = (number: string, unit: string): string => number + NO_BREAK + unit;

/** Three significant digits, but whole numbers are never rounded to tens. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  const text = size >= 100 ? withCommas(Math.round(value)) : significant(value, size >= 10 ? 3 : 2);
  return text.replace('-', '−');
}

export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

function scaled(value: number, steps: [size: number, unit: string][]): string {
  // Rounded first, so that 999.7 ns becomes 1 µs rather than 1,000 ns.
  const rounded = Math.abs(Number(value.toPrecision(3)));
  const [size, unit] = steps.findLast(([size]) => Math.max(rounded, Math.abs(value)) >= size) ??
    steps[0] ?? [1, ''];
  const digits = size === 1 ? formatNumber(value) : significant(value / size, 3);
  return withUnit(digits.replace('-', '−'), unit).trim();
}

export const formatTime = (ns: number): string =>
  scaled(ns, [
    [1, 'ns'],
    [1e3, 'µs'],
    [1e6, 'ms'],
    [1e9, 's'],
    [6e10, 'min'],
    [3.6e12, 'h']
  ]);

export const formatCycles = (cycles: number): string =>
  withUnit(formatNumber(cycles), formatNumber(cycles) === '1' ? 'cycle' : 'cycles');

export const formatCost = (value: number, unit: TimeUnit): string =>
  unit === 'ns' ? formatTime(value) : formatCycles(value);

/** "32–224 ns" or "763 ns–38.2 µs". */
export function costRange(
  { min, max }: { min: number; max: number },
  unit: TimeUnit,
  joiner = '–'
): string {
  const [low, high] = [formatCost(min, unit), formatCost(max, unit)];
  if (low === high) return low;
  const [number, lowUnit] = low.split(NO_BREAK);
  return `${lowUnit === high.split(NO_BREAK)[1] ? number : low}${joiner}${high}`;
}

export const formatBytes = (bytes: number): string =>
  scaled(bytes, [
    [1, 'B'],
    [2 ** 10, 'KiB'],
    [2 ** 20, 'MiB'],
    [2 ** 30, 'GiB']
  ]);

export const formatThroughput = (bytesPerSecond: number): string =>
  scaled(bytesPerSecond, [
    [1, 'B/s'],
    [1e3, 'kB/s'],
    [1e6, 'MB/s'],
    [1e9, 'GB/s']
  ]);

export const formatCount = (count: number): string =>
  scaled(count, [
    [1, ''],
    [1e6, 'million'],
    [1e9, 'billion']
  ]);

/** A share of one, such as 0.25, as "25%". */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  const value = share * 100;
  return `${twoDigitsOrWhole(value).replace('-', '−')}%`;
}

export const formatRatio = (ratio: number): string => `${twoDigitsOrWhole(ratio)}×`;

/** Whole numbers that add up to the rounded total: those nearest the next one are rounded up. */
export function roundKeepingSum(values: number[]): number[] {
  const floors = values.map(Math.floor);
  const total = (numbers: number[]) => numbers.reduce((sum, value) => sum + value, 0);
  const roundedUp = values
    .map((value, index) => ({ index, remainder: value - Math.floor(value) }))
    .sort((a, b) => b.remainder - a.remainder)
    .slice(0, Math.round(total(values)) - total(floors))
    .map(({ index }) => index);
  return floors.map((floor, index) => floor + Number(roundedUp.includes(index)));
}
