import { loadCore } from './core.ts';
import coreAddress from './core.wasm?url&no-inline';
import { measure } from './measure.ts';
import type { ExperimentName, Order, Report } from './messages.ts';
import { privateStorage } from './storage.ts';

const storage = privateStorage();
const report = (message: Report) => postMessage(message);

let state: 'pause' | 'resume' | 'stop' = 'resume';
let wake = () => {};
let startMs = performance.now();

async function mayContinue(): Promise<boolean> {
  await new Promise((resolve) => setTimeout(resolve));
  if (state === 'pause') {
    const pausedAt = performance.now();
    // The browser may discard a hidden tab without warning, which would leave the files behind.
    await storage.release();
    while (state === 'pause') await new Promise<void>((resolve) => (wake = resolve));
    startMs += performance.now() - pausedAt;
  }
  return state !== 'stop';
}

async function run(name: ExperimentName): Promise<void> {
  try {
    const response = await fetch(coreAddress);
    if (!response.ok) throw new Error(`its code did not arrive (HTTP ${response.status})`);
    const core = await loadCore(
      await response.arrayBuffer(),
      () => performance.now() * 1e6,
      storage
    );
    const elapsedMs = () => performance.now() - startMs;
    await measure(name, { core, storage, elapsedMs, mayContinue, report });
  } catch (error) {
    report({
      failure: `The experiment could not run: ${error instanceof Error ? error.message : error}`
    });
  } finally {
    await storage.release();
    report({ ended: true });
  }
}

onmessage = ({ data: order }: MessageEvent<Order>) => {
  if (order === 'boundary' || order === 'copy') void run(order);
  else if (state !== 'stop') state = order;
  wake();
};
