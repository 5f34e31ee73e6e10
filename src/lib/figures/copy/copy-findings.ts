import { copyLandmarks, type CopyPoint } from '$lib/domain/cost/copy.ts';
import { formatBytes, formatShare } from '$lib/domain/text/units.ts';

export const PAGE_BYTES = 4096;

export function copyTitle(curve: CopyPoint[]): string {
  const marks = copyLandmarks(curve);
  if (!marks) return 'This run has no copy curve';
  const flat = formatBytes(marks.flat.bytes);
  if (marks.flat === curve.at(-1)) return `The copy is still speeding up at ${flat}`;

  const page = curve.find(({ bytes }) => bytes === PAGE_BYTES);
  if (!page || marks.flat.bytes <= PAGE_BYTES) return `The copy levels off at a buffer of ${flat}`;
  const share = formatShare(page.bytesPerSecond / marks.peak.bytesPerSecond);
  return `The copy levels off at ${flat}; a ${formatBytes(PAGE_BYTES)} buffer gets ${share} of the best speed`;
}
