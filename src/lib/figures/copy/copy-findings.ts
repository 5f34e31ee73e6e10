import type { Machine } from '$lib/domain/cost/by-operation.ts';
import {
  copyCurve,
  copyCurveWith,
  copyLandmarks,
  FLAT_SHARE,
  gigabyteCopy,
  type CopyPoint,
  type CopySweep
} from '$lib/domain/cost/copy.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import {
  formatBytes,
  formatCount,
  formatRatio,
  formatShare,
  formatThroughput,
  formatTime,
  roughly
} from '$lib/domain/text/units.ts';

/** Defaults of Go's bufio and io.Copy, and of coreutils 9.5. */
export const PROGRAM_BUFFERS = [
  { name: 'Go’s bufio', bytes: 4096 },
  { name: 'Go’s io.Copy', bytes: 32768 },
  { name: 'GNU cat', bytes: 262144 }
];

export function copyTitle(curve: CopyPoint[]): string {
  const marks = copyLandmarks(curve);
  if (!marks) return 'This run has no copy curve';
  const flat = formatBytes(marks.flat.bytes);
  const isFalling = (curve.at(-1)?.bytesPerSecond ?? 0) < FLAT_SHARE * marks.flat.bytesPerSecond;
  return marks.flat === curve.at(-1)
    ? `The copy is still speeding up at a buffer of ${flat}`
    : `Use a buffer of ${flat}: a larger one gains little${isFalling ? ', and a huge one is slower' : ''}`;
}

/** Copies of a gigabyte with these buffers, when the fastest is `progress` of the way through. */
export function raceAt(points: CopyPoint[], nullCallNs: number, progress: number) {
  const copies = points.map((point) => ({ ...point, ...gigabyteCopy(point, nullCallNs) }));
  const times = copies.map(({ ns }) => ns);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const lanes = copies.map(({ bytes, ns, calls, overheadShare }) => ({
    bytes,
    share: (progress * first) / ns,
    text: `${formatShare((progress * first) / ns)} copied; needs ${formatTime(ns)} and ${formatCount(calls)} calls, at least ${formatShare(overheadShare)} overhead`
  }));
  const ratio = formatRatio(last / first);
  const result = ratio === '1×' ? 'the two finish together' : `the slower takes ${ratio} as long`;
  const state = progress < 1 ? `${formatTime(progress * first)} so far` : result;
  return { lanes, says: `Copying a gigabyte: ${state}.` };
}

/** `speeds` are the least and the most that `bytesPerSecond` may be. */
export type OffPoint = CopyPoint & { speeds: [number, number] };

/** The curve with mitigations off: measured if the run has that other half, and else estimated. */
export function curveWithoutMitigations(machine: Machine, source: CopySweep, offRun?: Run) {
  const measured = offRun && offRun.id !== machine.run.id ? copyCurve(offRun.result, source) : [];
  const isMeasured = measured.length > 0;
  const points = isMeasured
    ? measured.map((point) => ({ ...point, range: [point.ns, point.ns] as const }))
    : copyCurveWith(machine, [], source);
  const hasAny = isMeasured || machine.evidence.mitigations.length > 0;
  const curve = (hasAny ? points : []).map(({ range: [least, most], ...point }): OffPoint => {
    const speed = (ns: number) => (point.bytes / ns) * 1e9;
    return { ...point, speeds: [speed(most), speed(least)] };
  });
  return { curve, isMeasured };
}

export function offSpeedText({ bytesPerSecond, speeds }: OffPoint, isMeasured: boolean): string {
  if (isMeasured) return `${formatThroughput(bytesPerSecond)}, measured`;
  const [low, likely, high] = [speeds[0], bytesPerSecond, speeds[1]]
    .map(roughly)
    .map(formatThroughput);
  return `an estimated ${likely} (${low} to ${high})`;
}
