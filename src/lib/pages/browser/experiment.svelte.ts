import { onMount } from 'svelte';
import { recall, store } from '$lib/data/storage.ts';
import { launch } from './launch.ts';
import type { ExperimentName, Measurement, Report } from './messages.ts';

/** Set while a run may have files, so that the next visit can tidy up after a crash or a reload. */
const UNFINISHED_KEY = 'syscall-lab-unfinished';

async function tidyUp(): Promise<void> {
  if (!recall(UNFINISHED_KEY)) return;
  const { removeLabFiles } = await import('./leftovers.ts');
  if (await removeLabFiles()) store(UNFINISHED_KEY, null);
}

/** Two experiments at once would time each other. */
let current: AbortController | undefined;

/** One figure's experiment. Neither its worker nor its module is fetched before `start`. */
export class Experiment {
  status: 'idle' | 'running' | 'stopped' | 'failed' | 'done' = $state('idle');
  measurements: Measurement[] = $state.raw([]);
  progress = $state(0);
  clockStepNs = $state(0);
  problem = $state('');
  #name: ExperimentName;
  #controller?: AbortController;

  constructor(name: ExperimentName) {
    this.#name = name;
    onMount(() => {
      tidyUp().catch(() => {});
      return () => this.stop();
    });
  }

  async start(): Promise<void> {
    current?.abort();
    const { signal } = (current = this.#controller = new AbortController());
    this.status = 'running';
    this.measurements = [];
    this.progress = 0;
    this.problem = '';
    store(UNFINISHED_KEY, 'yes');
    try {
      await launch(this.#name, signal, (report) => this.#take(report));
    } catch {
      this.#take({
        failure: 'The experiment could not be loaded. Check the connection and try again.'
      });
    }
    if (current.signal === signal) store(UNFINISHED_KEY, null);
    if (this.status === 'running') this.status = signal.aborted ? 'stopped' : 'done';
  }

  /** An unfinished run has only sketches, timed while the browser was still optimising. */
  get findings(): Measurement[] {
    return this.status === 'done' ? this.measurements : [];
  }

  stop(): void {
    this.#controller?.abort();
  }

  #take(report: Report): void {
    if ('clockStepNs' in report) this.clockStepNs = report.clockStepNs;
    if ('problem' in report) this.problem = report.problem;
    if ('failure' in report) [this.status, this.problem] = ['failed', report.failure];
    if ('measurement' in report) {
      const { measurement, progress } = report;
      const index = this.measurements.findIndex(({ id }) => id === measurement.id);
      this.measurements =
        index < 0
          ? [...this.measurements, measurement]
          : this.measurements.with(index, measurement);
      this.progress = progress;
    }
  }
}
