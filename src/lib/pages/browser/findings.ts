import { fitCopy, withThroughput, type CopyPoint } from '$lib/domain/cost/copy.ts';
import { formatBytes, formatRatio, formatTime, roughly } from '$lib/domain/text/units.ts';
import { capitalised } from '$lib/domain/text/words.ts';
import type { Measurement } from './messages.ts';

export const timeOf = (measurements: Measurement[], id: string) =>
  measurements.find((measurement) => measurement.id === id)?.median;

export function boundaryFinding(measurements: Measurement[], browser: string): string {
  const inside = timeOf(measurements, 'inside');
  const outside = timeOf(measurements, 'outside');
  const far = outside ?? timeOf(measurements, 'javascript');
  if (!inside || !far) return 'Time three kinds of call in your own browser';
  const call = outside ? 'leaving the process' : 'a call out to JavaScript';
  return `In ${browser}, ${call} costs ${formatRatio(roughly(far / inside))} a plain call`;
}

export const browserCurve = (measurements: Measurement[]): CopyPoint[] =>
  measurements
    .filter(({ median }) => median > 0)
    .map(({ id, median }) => withThroughput({ bytes: Number(id), ns: median }));

export function copyFinding(curve: CopyPoint[], browser: string): string {
  const fit = fitCopy(curve);
  if (!fit) return 'Draw the copy curve in your own browser';
  return `${capitalised(browser)} pays ${formatTime(fit.fixedNs)} for a read and a write, and needs ${formatBytes(fit.halfSpeedBytes)} to reach half speed`;
}
