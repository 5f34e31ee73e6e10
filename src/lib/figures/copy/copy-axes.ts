import { formatBytes } from '$lib/domain/text/units.ts';
import { linearAxis, logAxis } from '$lib/charts/axes.ts';
import type { Axis, Point } from '$lib/charts/types.ts';

type Throughput = { bytes: number; bytesPerSecond: number };

/** The axes of every copy curve, fitted to all the points that will be drawn on them. */
export function copyAxes(points: Throughput[]): { x: Axis; y: Axis } {
  const fastest = Math.max(0, ...points.map(({ bytesPerSecond }) => bytesPerSecond));
  const [unit, size] = fastest < 1e9 ? ['MB/s', 1e6] : ['GB/s', 1e9];
  return {
    x: logAxis(1, Math.max(2 ** 24, ...points.map(({ bytes }) => bytes)), {
      base: 2,
      format: formatBytes,
      label: 'buffer size'
    }),
    y: linearAxis(fastest * 1.08, { format: (value) => String(value / size), label: unit })
  };
}

export const copyPoint = ({ bytes, bytesPerSecond }: Throughput): Point => ({
  x: bytes,
  y: bytesPerSecond
});
