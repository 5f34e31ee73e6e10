/** The formats that tools print for programs, turned into the text that they print for people. */

import { dsvFormat } from 'd3-dsv';

type Json = Record<string, unknown>;

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

function parseObject(line: string): Json | null {
  try {
    return /^\s*\{\s*"/.test(line) ? JSON.parse(line) : null;
  } catch {
    return null;
  }
}

/** `bpftrace -f json`. A blank line ends each printing, as in its text. */
function bpftraceLines({ type, data }: Json): string[] | null {
  if (type === 'attached_probes') return ['Attaching 1 probe...'];
  if (type !== 'map' || !isObject(data)) return null;
  return Object.entries(data).flatMap(([map, value]) => [
    ...(isObject(value)
      ? Object.entries(value).map(([key, count]) => `${map}[${key}]: ${JSON.stringify(count)}`)
      : [`${map}: ${value}`]),
    ''
  ]);
}

/** `perf stat -j`. */
function perfLines({ interval, cpu, event, 'counter-value': value }: Json): string[] | null {
  if (typeof event !== 'string' || typeof value !== 'string') return null;
  const time = typeof interval === 'number' ? interval.toFixed(9) : '';
  const core = typeof cpu === 'string' ? `CPU${cpu}` : '';
  return [`${time}  ${core}  ${value.replace(/\.0+$/, '')}  ${event}`];
}

const decimal = (cell = '') => Number(cell.replace(',', '.'));

/** `perf stat -x`, perhaps saved again by a spreadsheet: [time, core,] count, unit, event, … */
function perfCsvLine(line: string): string | null {
  const separator = /([,;\t]) *"?(?:raw_)?syscalls:/.exec(line)?.[1];
  if (!separator) return null;
  const cells = (dsvFormat(separator).parseRows(line)[0] ?? []).map((cell) => cell.trim());
  const at = cells.findIndex((cell) => /^(raw_)?syscalls:\w+(:\w+)?$/.test(cell));
  const count = cells[at - 2] ?? '';
  if (!/^\d/.test(count) || cells[at - 1] !== '') return null;
  const whole = /\de/i.test(count) ? decimal(count) : count.replace(/[.,]00?$/, '');
  const before = cells.slice(0, at - 2);
  if (decimal(before[0]) > 0) before[0] = decimal(before[0]).toFixed(9);
  return [...before, whole, cells[at]].join('  ');
}

export function asText(line: string): string[] {
  const json = parseObject(line);
  if (json) return bpftraceLines(json) ?? perfLines(json) ?? [line];
  return [perfCsvLine(line) ?? line];
}
