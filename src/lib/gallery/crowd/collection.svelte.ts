import { onMount } from 'svelte';
import {
  fetchCatalogue,
  fetchOwnRuns,
  fetchProbe,
  fetchPublished,
  type Catalogue,
  type ProbeValues
} from '../../data/client.ts';
import { watchPrivateRuns } from '../../data/private-runs.ts';
import { HEADLINE } from '../../result/headline.ts';
import type { Run } from '../../result/schema.ts';
import { ownEntries, runEntry, withCosts, type Entry } from './entries.ts';
import { publishedEntries } from './published-entries.ts';

/** Everything a gallery page can show: the site's results and the reader's own, kept up to date. */
export class Collection {
  own: Run[] = $state.raw([]);
  failed = $state(false);
  #catalogue: Catalogue | null = $state.raw(null);
  #published: Entry[] = $state.raw([]);
  #column: { probe: string; values: ProbeValues } | null = $state.raw(null);

  #measured = $derived.by(
    () => this.#catalogue?.summaries.map((summary) => runEntry(summary)) ?? []
  );
  ready = $derived(this.#catalogue !== null);
  entries = $derived([
    ...ownEntries(this.own, this.#measured),
    ...this.#measured,
    ...this.#published
  ]);
  probes = $derived.by(() => [
    ...(this.#catalogue?.probes ?? []),
    ...this.own.flatMap(({ result }) => Object.keys(result.probes))
  ]);

  /** The entries that have the probe last loaded, with its costs. */
  #withColumn = $derived.by(() => {
    if (!this.#column) return [];
    const { probe, values } = this.#column;
    const ownCost = (id: string) => this.own.find((run) => run.id === id)?.result.probes[probe];
    return withCosts(this.entries, (id) => values.get(id) ?? ownCost(id), probe);
  });

  constructor() {
    onMount(() => {
      this.load();
      return watchPrivateRuns(() => this.#attempt(async () => (this.own = await fetchOwnRuns())));
    });
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch {
      this.failed = true;
    }
  }

  load(): Promise<void> {
    this.failed = false;
    return this.#attempt(async () => {
      const [catalogue, published, own] = await Promise.all([
        fetchCatalogue(),
        fetchPublished(),
        fetchOwnRuns()
      ]);
      [this.#catalogue, this.#published, this.own] = [catalogue, publishedEntries(published), own];
    });
  }

  /** For an effect: fetches a probe's column, and returns the way to lose interest in it. */
  want(probe: string): () => void {
    const catalogue = this.#catalogue;
    let wanted = true;
    if (catalogue && probe !== HEADLINE) {
      this.#attempt(async () => {
        const values = await fetchProbe(probe, catalogue);
        if (values) return wanted && (this.#column = { probe, values });
        // The results have changed since the index was fetched. A new index runs the effect again.
        const latest = await fetchCatalogue();
        if (latest.revision === catalogue.revision) this.failed = true;
        else this.#catalogue = latest;
      });
    }
    return () => (wanted = false);
  }

  /** Null until they have arrived. */
  entriesFor(probe: string): Entry[] | null {
    if (!this.ready) return null;
    if (probe === HEADLINE) return this.entries;
    return this.#column?.probe === probe ? this.#withColumn : null;
  }
}
