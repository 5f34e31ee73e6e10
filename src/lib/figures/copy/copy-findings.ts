import { copyLandmarks, type CopyPoint } from '$lib/domain/cost/copy.ts';
import { formatBytes } from '$lib/domain/text/units.ts';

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
  return marks.flat === curve.at(-1)
    ? `The copy is still speeding up at a buffer of ${flat}`
    : `Use a buffer of ${flat}: a larger one gains little`;
}
