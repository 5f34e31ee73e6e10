import { mean, median } from 'd3-array';

const BATCHES = 120;
const SHARED_SLOWDOWN = 0.35;
const INTERRUPTED_EVERY = 23;

/** Evenly spread between 0 and 1, and the same on every visit. */
const scatter = (index: number, step: number) => (index * step) % 1;

/** Made-up batches whose true cost is 1, on a core that is shared for `busyShare` of the time. */
export function modelBatches(busyShare: number) {
  const batches = Array.from({ length: BATCHES }, (_, index) => {
    // A neighbour comes in bursts.
    const shared = scatter(Math.floor(index / 4) + 1, 0.618034) < busyShare;
    const interrupted = index % INTERRUPTED_EVERY === 9;
    const noise = scatter(index, 0.414214) - 0.5;
    const slowdown = shared ? SHARED_SLOWDOWN + noise * 0.2 : noise * 0.02;
    return { index, cost: 1 + (interrupted ? 0.75 + noise * 0.2 : slowdown), shared };
  });
  const cost = (batch: { cost: number }) => batch.cost;
  return {
    batches,
    mean: mean(batches, cost) ?? 1,
    median: median(batches, cost) ?? 1,
    quiet: median(
      batches.filter(({ shared }) => !shared),
      cost
    )
  };
}
