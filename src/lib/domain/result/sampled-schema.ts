import * as v from 'valibot';
import { amount, count } from './fields.ts';

const share = v.pipe(amount, v.maxValue(1));

/** A bare C name, or what stands for the names that stay private. An address is neither. */
const functionName = v.pipe(
  v.string(),
  v.regex(
    /^((?!.*[\da-fA-F]{12})[A-Za-z_]\w{0,63}|\[(bpf|module|unnamed|other)\])$/,
    'must be the name of a kernel function, with no address or suffix'
  )
);

/** Where a profiler's samples of the headline loop fell. The shares add up to 1. */
export const sampledSchema = v.object({
  event: v.picklist(['cycles', 'cpu-clock']),
  samples: v.pipe(count, v.minValue(1)),
  after_syscall_share: share,
  other_user_share: share,
  /** `peak_share` is the part of `share` that fell on the function's one busiest instruction. */
  kernel: v.pipe(v.record(functionName, v.object({ share, peak_share: share })), v.maxEntries(64))
});

export type Sampled = v.InferOutput<typeof sampledSchema>;

const ROUNDING = 0.01;

export function* sampledFaults(sampled?: Sampled | null): Generator<[string, string]> {
  if (!sampled) return;
  let total = sampled.after_syscall_share + sampled.other_user_share;
  for (const [name, each] of Object.entries(sampled.kernel)) {
    total += each.share;
    if (each.peak_share > each.share) {
      yield [`sampled.kernel.${name}.peak_share`, 'is more than the whole function’s share'];
    }
  }
  if (Math.abs(total - 1) > ROUNDING) {
    yield ['sampled', `its shares add up to ${Number(total.toPrecision(3))}, not to 1`];
  }
}
