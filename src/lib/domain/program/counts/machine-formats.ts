/** The formats that tools print for programs, turned into the text that they print for people. */

const PERF_CSV = /^(.*?)([,;])(\d+)\2\w*\2((?:raw_)?syscalls:\w+)\2/;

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

export function asText(line: string): string[] {
  const json = parseObject(line);
  if (json) return bpftraceLines(json) ?? perfLines(json) ?? [line];
  // `perf stat -x`: what comes before the count is the interval's time and the core.
  const separator = /([,;])(?:raw_)?syscalls:/.exec(line)?.[1];
  const [, before, , count, event] = (separator && PERF_CSV.exec(separator + line.trim())) || [];
  return [separator && event ? `${before?.replaceAll(separator, '  ')}  ${count}  ${event}` : line];
}
