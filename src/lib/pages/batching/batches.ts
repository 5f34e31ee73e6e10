import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { sweepLines } from '$lib/domain/result/probes.ts';
import { formatRatio, formatTime } from '$lib/domain/text/units.ts';
import type { Point } from '$lib/charts/types.ts';
import { SWEEP_FAMILIES } from '$lib/domain/result/probe-catalogue.ts';
import type { Result } from '$lib/domain/result/schema.ts';

const FAMILIES = {
  write: SWEEP_FAMILIES['Writing in batches'],
  read: SWEEP_FAMILIES['Reading in batches'],
  send: SWEEP_FAMILIES['Sending in batches']
};
const OPERATIONS = {
  write: 'a write to /dev/null',
  read: 'a read of /dev/zero',
  send: 'a datagram'
};
export type Family = keyof typeof FAMILIES;

/** Nanoseconds an operation against batch size. */
export interface BatchSeries {
  name: string;
  points: Point[];
}

/** Returns the plain loop and then each way to batch it, or nothing if the run lacks either. */
export function batchSeries(result: Result, family: Family): BatchSeries[] {
  const [loop] = Object.keys(FAMILIES[family]);
  // SQPOLL moves work to another thread, and has a figure of its own.
  const series = sweepLines(result, FAMILIES[family])
    .filter(({ id }) => id !== 'io_uring_sqpoll')
    .map(({ id, name, sweep }) => ({
      name: id === loop ? 'a loop' : name,
      points: sweep.size.map((x, at) => ({ x, y: sweep.ns[at] ?? NaN }))
    }));
  return series.length > 1 && series[0]?.name === 'a loop' ? series : [];
}

export const costAt = ({ points }: BatchSeries, size: number): number =>
  points.find(({ x }) => x === size)?.y ?? NaN;

export function batchTitle([loop, ...batched]: BatchSeries[], family: Family): string {
  const size = loop?.points.at(-1)?.x;
  const [best] = batched.toSorted((a, b) => costAt(a, size ?? 0) - costAt(b, size ?? 0));
  if (!loop || !best || !size) return 'This run has nothing to compare a loop with';
  const gain = costAt(loop, size) / costAt(best, size);
  return isReallyMore(gain)
    ? `In batches of ${size}, ${best.name} makes ${OPERATIONS[family]} ${formatRatio(gain)} faster`
    : `Even batches of ${size} save little on ${OPERATIONS[family]}`;
}

/** At an even rate, the average operation waits for half of the others in its batch. */
export const averageWaitNs = (batch: number, perSecond: number): number =>
  ((batch - 1) / 2 / perSecond) * 1e9;

/** Per write: the calling thread without and with a polling thread, and that thread's own CPU. */
export function polling({ sweeps: { io_uring: plain, io_uring_sqpoll: polled } }: Result) {
  return (polled?.size ?? []).flatMap((size, at) => {
    const [plainNs, callerNs] = [plain?.ns[plain.size.indexOf(size)], polled?.ns[at]];
    return plainNs && callerNs
      ? { size, plainNs, callerNs, pollerNs: polled?.cpu_ns?.[at] ?? null }
      : [];
  });
}

export const pollingTitle = (batch: { plainNs: number; callerNs: number }): string =>
  `SQPOLL takes your thread’s time for a write from ${formatTime(batch.plainNs)} to ${formatTime(batch.callerNs)}`;
