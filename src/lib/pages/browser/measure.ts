import type { Core } from './core.ts';
import { EXPERIMENTS, type Probe } from './experiments.ts';
import type { ExperimentName, Report } from './messages.ts';
import { storageProblem, type Storage } from './storage.ts';

const PASSES = 4;
/** No visit starts after this time. With the last visit and cleaning up, a run takes ten seconds at most. */
const BUDGET_MS = 8000;

export interface Bench {
  core: Core;
  storage: Storage;
  /** Milliseconds since the start, without pauses. */
  elapsedMs(): number;
  /** Lets the worker receive messages, and waits while it is paused. Returns false once it must stop. */
  mayContinue(): Promise<boolean>;
  report(report: Report): void;
}

/** Browsers add jitter to their clocks, so a batch lasts twenty of the clock's steps, within limits. */
const batchNs = (clockStepNs: number) => Math.min(100e6, Math.max(10e6, 20 * clockStepNs));

/** Visits the probes in turn, several times over, so that drift reaches them all alike. */
export async function measure(name: ExperimentName, bench: Bench): Promise<void> {
  const { core, storage, elapsedMs, mayContinue, report } = bench;
  const { probes, visitMs } = EXPERIMENTS[name];
  const samples = new Map(probes.map((probe): [Probe, number[]] => [probe, []]));
  const clockStepNs = core.calibrate();
  report({ clockStepNs });

  async function visit(probe: Probe, times: number[]): Promise<void> {
    if (probe.fileLength) await storage.prepare(probe.fileLength);
    probe.choose(core);
    const end = elapsedMs() + visitMs;
    const planned = core.plan_batch(batchNs(clockStepNs));
    do {
      const ns = planned ? core.time_batch() : -1;
      if (ns < 0) throw new Error('a read or a write moved nothing.');
      times.push(ns);
    } while (elapsedMs() < end);
  }

  const visits = Array.from({ length: PASSES }, () => [...samples]).flat();
  let unavailableLength = Infinity;
  for (const [index, [probe, times]] of visits.entries()) {
    if (!(await mayContinue()) || elapsedMs() > BUDGET_MS) return;
    if ((probe.fileLength ?? 0) >= unavailableLength) continue;
    // The first pass is a sketch: the browser is still optimising the code that it times.
    if (Math.floor(index / probes.length) === 1) times.length = 0;
    try {
      await visit(probe, times);
    } catch (error) {
      if (!probe.fileLength) throw error;
      unavailableLength = probe.fileLength;
      await storage.release();
      report({ problem: storageProblem(error) });
      continue;
    }
    report({
      measurement: { id: probe.id, batches: times.length, ...core.summaryOf(times) },
      progress: Math.max((index + 1) / visits.length, elapsedMs() / BUDGET_MS)
    });
  }
}
