import { crossingNs } from '$lib/domain/cost/breakdown.ts';
import { copyCurve, copyLandmarks, gigabyteCopy } from '$lib/domain/cost/copy.ts';
import { formatBytes, formatRatio, formatTime } from '$lib/domain/text/units.ts';
import type { Result } from '$lib/domain/result/schema.ts';
import type { Question } from '../guess.ts';

const JOB_BYTES = 8192;

/** Defaults of Go's bufio and io.Copy, Rust's BufWriter, and coreutils 9.5. */
export const PROGRAM_BUFFERS = [
  { name: 'Go’s bufio', bytes: 4096 },
  { name: 'Rust’s BufWriter', bytes: 8192 },
  { name: 'Go’s io.Copy', bytes: 32768 },
  { name: 'GNU cat', bytes: 262144 }
];

/** One small job, done in more or fewer rounds of a read and a write. */
export function waysToCopy(result: Result) {
  return copyCurve(result)
    .filter(({ bytes }) => bytes >= JOB_BYTES / 32 && bytes <= JOB_BYTES)
    .map((point) => ({
      bytes: point.bytes,
      rounds: JOB_BYTES / point.bytes,
      ns: (JOB_BYTES / point.bytes) * point.ns,
      crossingShare: gigabyteCopy(point, crossingNs(result)).crossingShare
    }));
}

export function roundsTitle(result: Result): string {
  const ways = waysToCopy(result);
  const [most, fewest] = [ways[0], ways.at(-1)];
  const job = `The same ${formatBytes(JOB_BYTES)}`;
  if (!most || !fewest || most === fewest) return `${job}, in pieces`;
  const whole = fewest.rounds === 1 ? 'one' : fewest.rounds;
  return `${job} takes ${formatRatio(most.ns / fewest.ns)} as long in ${most.rounds} pieces as in ${whole}`;
}

export const flatQuestion = (result: Result): Question => ({
  text: 'How large must the buffer be before a larger one stops helping much?',
  answer: copyLandmarks(copyCurve(result))?.flat.bytes ?? NaN,
  min: 1,
  max: 2 ** 24,
  step: 1,
  format: formatBytes
});

export function speedSentence(result: Result): string {
  const curve = copyCurve(result);
  const [smallest, peak] = [curve[0], copyLandmarks(curve)?.peak];
  if (!smallest || !peak || peak === smallest) return '';
  const time = (point: typeof peak) =>
    `${formatTime(gigabyteCopy(point, 0).ns)} with a buffer of ${formatBytes(point.bytes)}`;
  return `On this machine a gigabyte takes ${time(smallest)}, and ${time(peak)}. The code is the same.`;
}
