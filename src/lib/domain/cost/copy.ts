import type { SWEEP_FAMILIES } from '../result/probe-catalogue.ts';
import type { Result } from '../result/schema.ts';
import { byOperation, type Machine } from './by-operation.ts';

export type CopySweep = keyof typeof SWEEP_FAMILIES.Copying;

/** `ns` is the time for one read and one write of `bytes`. */
export interface CopyTiming {
  bytes: number;
  ns: number;
}

export interface CopyPoint extends CopyTiming {
  bytesPerSecond: number;
}

export interface CopyFit {
  fixedNs: number;
  bytesPerSecond: number;
  halfSpeedBytes: number;
}

/** The curve counts as flat from this share of its peak. */
export const FLAT_SHARE = 0.9;

export const withThroughput = ({ bytes, ns }: CopyTiming): CopyPoint => ({
  bytes,
  ns,
  bytesPerSecond: (bytes / ns) * 1e9
});

export function copyCurve(result: Result, id: CopySweep = 'copy_file'): CopyPoint[] {
  const sweep = result.sweeps[id];
  if (!sweep) return [];
  return sweep.size
    .map((bytes, index) => ({ bytes, ns: sweep.ns[index] ?? 0 }))
    .filter(({ bytes, ns }) => bytes > 0 && ns > 0)
    .map(withThroughput);
}

/**
 * The curve with only these mitigations left on, each point with the least and the most that its
 * `ns` may be. Only a round of one page is traced. A longer round saves at least as much time, and
 * at most the same share.
 */
export function copyCurveWith(machine: Machine, leaveOn: string[], id: CopySweep = 'copy_file') {
  const [on, off] = [byOperation(machine, id), byOperation(machine, id, leaveOn)];
  if (!on || !off) return [];
  return copyCurve(machine.run.result, id).map(({ bytes, ns }) => {
    const less = (round: number) => ns - (on.ns - round) * Math.min(1, ns / on.ns);
    const range: [number, number] = [ns * (off.range[0] / on.ns), less(off.range[1])];
    return { ...withThroughput({ bytes, ns: less(off.ns) }), range };
  });
}

/** The fastest point, and the smallest buffer that comes near it. */
export function copyLandmarks(curve: CopyPoint[]): { peak: CopyPoint; flat: CopyPoint } | null {
  const [peak] = curve.toSorted((a, b) => b.bytesPerSecond - a.bytesPerSecond);
  if (!peak) return null;
  const flat = curve.find((point) => point.bytesPerSecond >= FLAT_SHARE * peak.bytesPerSecond);
  return { peak, flat: flat ?? peak };
}

/**
 * Fits `ns = fixed + bytes / bandwidth` up to the peak, beyond which the buffer outgrows the cache.
 * It minimises relative error; otherwise the largest buffer alone would decide both terms.
 */
export function fitCopy(timings: CopyTiming[]): CopyFit | null {
  const peakBytes = copyLandmarks(timings.map(withThroughput))?.peak.bytes ?? 0;
  const rising = timings.filter(({ bytes }) => bytes <= peakBytes);
  if (rising.length < 3) return null;

  const weighted = (term: (point: CopyTiming) => number): number =>
    rising.reduce((sum, point) => sum + term(point) / point.ns ** 2, 0);
  const weight = weighted(() => 1);
  const meanBytes = weighted(({ bytes }) => bytes) / weight;
  const meanNs = weighted(({ ns }) => ns) / weight;
  const nsPerByte =
    weighted(({ bytes, ns }) => (bytes - meanBytes) * (ns - meanNs)) /
    weighted(({ bytes }) => (bytes - meanBytes) ** 2);
  const fixedNs = meanNs - nsPerByte * meanBytes;

  if (!(nsPerByte > 0 && fixedNs > 0)) return null;
  return { fixedNs, bytesPerSecond: 1e9 / nsPerByte, halfSpeedBytes: fixedNs / nsPerByte };
}

/** Copying a gigabyte at one point. The calls' overhead is measured apart, not fitted. */
export function gigabyteCopy(point: CopyTiming, nullCallNs: number) {
  const rounds = Math.ceil(1e9 / point.bytes);
  return {
    calls: 2 * rounds,
    ns: (1e9 / point.bytes) * point.ns,
    overheadShare: Math.min(1, (2 * nullCallNs) / point.ns)
  };
}
