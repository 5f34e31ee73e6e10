import { NO_REFERENCE, type Reference } from '../domain/cost/reference.ts';
import type { Summary } from '../domain/crowd/summary.ts';
import { HEADLINE } from '../domain/result/headline.ts';
import type { Run } from '../domain/result/schema.ts';
import { replaceable } from './stand-ins.svelte.ts';
import { recallJson, store, storedUnder } from './storage.ts';

const PREFIX = 'syscost:private:';

/** The reader's own runs. They stay in this browser, and nothing about them is ever sent. */
class OwnRuns {
  /** The run that `npm start` has just made, once the server has been asked. */
  justMeasured: Run | null = $state.raw(null);
  /** The gallery's runs, once its index has been fetched. A copy of one of those is no secret. */
  published: Summary[] = $state.raw([]);
  /** The figures that estimates borrow from the gallery's runs. They arrive with the index. */
  reference: Reference = $state.raw(NO_REFERENCE);
  #changes = $state(0);

  keptIds = $derived.by(() => {
    void this.#changes;
    return storedUnder(PREFIX);
  });

  /** Oldest first. */
  all: Run[] = $derived.by(() => {
    const kept = this.keptIds
      .map((id) => ({ id, result: recallJson(PREFIX + id) }))
      .filter(({ id, result }) => result?.probes?.[HEADLINE] && id !== this.justMeasured?.id)
      .sort((a, b) => a.result.run.date.localeCompare(b.result.run.date));
    return (this.justMeasured ? [...kept, this.justMeasured] : kept).map(replaceable);
  });

  constructor() {
    // Another tab has changed them.
    globalThis.addEventListener?.('storage', (event) => {
      const { key } = event as StorageEvent;
      if (key === null || key.startsWith(PREFIX)) this.#changes++;
    });
  }

  isPrivate = (id: string): boolean =>
    (this.keptIds.includes(id) || id === this.justMeasured?.id) &&
    !this.published.some((row) => row.id === id);
  find = (id: string): Run | undefined => this.all.find((run) => run.id === id);

  /** The runs must be valid. Returns false if some of them will not outlast a reload. */
  keep(runs: Run[]): boolean {
    const saved = runs.map(({ id, result }) => store(PREFIX + id, JSON.stringify(result)));
    this.#changes++;
    return saved.every(Boolean);
  }

  forget(ids: string[]): void {
    for (const id of ids) store(PREFIX + id, null);
    this.#changes++;
  }
}

export const ownRuns = new OwnRuns();

/** The id of a run that came in a link is its packed numbers: see domain/result/excerpt.ts. */
export const isShared = (id: string): boolean => id.startsWith('syscost-gz.');
