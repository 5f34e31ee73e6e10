import { onMount } from 'svelte';
import { recall, store } from '$lib/data/storage.ts';
import { formatTime } from '$lib/domain/text/units.ts';
import { control } from '$lib/ui/address.svelte.ts';
import { several } from '$lib/ui/codec.ts';
import { launch } from './launch.ts';
import { EXPERIMENTS } from './experiments.ts';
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

const toText = ({ id, median, spread, batches }: Measurement): string =>
  [id, ...[median, spread].map((ns) => Number(ns.toPrecision(4))), batches].join();

/** A link may have been edited, so only a timing of one of the experiment's own probes is taken. */
function fromText(name: ExperimentName, text: string): Measurement | [] {
  const [named, ...numbers] = text.split(',');
  const [median = NaN, spread = NaN, batches = NaN] = numbers.map(Number);
  const id = EXPERIMENTS[name].probes.find(({ id }) => String(id) === named)?.id;
  const isSound = median > 0 && [median, spread, batches].every((each) => each >= 0 && each < 1e12);
  return id && isSound ? { id, median, spread, batches } : [];
}

/** One figure's experiment. Neither its worker nor its module is fetched before `start`. */
export class Experiment {
  progress = $state(0);
  /** A sentence on the resolution of this browser's clock, once that is known. */
  clock = $state('');
  problem = $state('');
  #phase: 'running' | 'stopped' | 'failed' | null = $state(null);
  /** An unfinished run has only sketches, timed while the browser was still optimising. */
  #sketches: Measurement[] = $state.raw([]);
  /** A finished run is kept in the address, so that the figure's link carries it. */
  #finished: { value: string[] };
  #finishedHere: string | null = $state(null);
  #name: ExperimentName;
  #controller?: AbortController;

  constructor(name: ExperimentName) {
    this.#name = name;
    this.#finished = control(`${name}-lab.timing`, several(EXPERIMENTS[name].probes.length));
    onMount(() => {
      tidyUp().catch(() => {});
      return () => this.stop();
    });
  }

  async start(): Promise<void> {
    current?.abort();
    const { signal } = (current = this.#controller = new AbortController());
    this.#phase = 'running';
    this.#sketches = [];
    this.#finished.value = [];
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
    if (this.#phase !== 'running') return;
    this.#phase = signal.aborted ? 'stopped' : null;
    if (signal.aborted) return;
    this.#finished.value = this.#sketches.map(toText);
    this.#finishedHere = this.#finished.value.join();
  }

  get findings(): Measurement[] {
    return this.#finished.value.flatMap((text) => fromText(this.#name, text));
  }

  get status() {
    if (this.#finished.value.join() === this.#finishedHere && !this.#phase) return 'done';
    return this.findings.length > 0 ? 'linked' : (this.#phase ?? 'idle');
  }

  get measurements(): Measurement[] {
    return this.#phase && this.status !== 'linked' ? this.#sketches : this.findings;
  }

  /** Whose measurements these are, for the middle of a sentence. */
  get browser(): string {
    return this.status === 'linked' ? 'the linked browser' : 'your browser';
  }

  stop(): void {
    this.#controller?.abort();
  }

  #take(report: Report): void {
    if ('clockStepNs' in report)
      this.clock = `Your browser’s clock steps by ${formatTime(report.clockStepNs)}.`;
    if ('problem' in report) this.problem = report.problem;
    if ('failure' in report) [this.#phase, this.problem] = ['failed', report.failure];
    if ('measurement' in report) {
      const { measurement, progress } = report;
      const index = this.#sketches.findIndex(({ id }) => id === measurement.id);
      this.#sketches =
        index < 0 ? [...this.#sketches, measurement] : this.#sketches.with(index, measurement);
      this.progress = progress;
    }
  }
}
