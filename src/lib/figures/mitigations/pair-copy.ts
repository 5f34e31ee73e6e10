/** How a pair's price shrinks as each call moves more data. */
import { isReallyMore, NO_REAL_DIFFERENCE } from '../../analysis/difference.ts';
import { copyCurve, type CopyPoint } from '../../analysis/copy.ts';
import { formatBytes, formatRatio } from '../../analysis/units.ts';
import type { Result } from '../../result/schema.ts';

const SLIGHT = `under ${NO_REAL_DIFFERENCE * 100}%`;

export interface CopyContrast {
  bytes: number;
  on: CopyPoint;
  off: CopyPoint;
  ratio: number;
}

/** The buffer sizes that both runs measured. */
export function copyContrast(on: Result, off: Result): CopyContrast[] {
  const offCurve = copyCurve(off);
  return copyCurve(on).flatMap((point) => {
    const other = offCurve.find(({ bytes }) => bytes === point.bytes);
    return other ? [{ bytes: point.bytes, on: point, off: other, ratio: point.ns / other.ns }] : [];
  });
}

export function copyContrastTitle(contrast: CopyContrast[]): string {
  const [first] = contrast;
  if (!first) return 'These runs have no copy curve in common';
  const size = formatBytes(first.bytes);
  if (!isReallyMore(first.ratio)) return `Even with a ${size} buffer, a copy pays ${SLIGHT}`;
  const opening = `With a ${size} buffer a copy takes ${formatRatio(first.ratio)} as long`;
  const gone = contrast.find(({ ratio }) => !isReallyMore(ratio));
  return gone
    ? `${opening}; at ${formatBytes(gone.bytes)} the price is ${SLIGHT}`
    : `${opening}, and no size measured brings the price ${SLIGHT}`;
}
