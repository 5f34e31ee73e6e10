import {
  fetchCatalogue,
  fetchHost,
  fetchProbe,
  fetchPublished,
  fetchRun
} from '$lib/data/client.ts';
import { Fetched } from '$lib/data/fetched.svelte.ts';
import { isShared, ownRuns } from '$lib/data/own-runs.svelte.ts';
import { HEADLINE } from '$lib/domain/result/headline.ts';
import { address } from '$lib/ui/address.svelte.ts';
import { idsIn } from './links.ts';
import { ownEntries, runEntry, withCosts, type Entry } from '$lib/domain/crowd/listing/entries.ts';
import { publishedEntries } from '$lib/domain/crowd/listing/published-entries.ts';

/** Everything a gallery page can show: the site's results and the reader's own, kept up to date. */
export class Collection {
  #site = new Fetched(() => Promise.all([fetchCatalogue(), fetchPublished(), fetchHost()]));
  #catalogue = $derived(this.#site.value?.[0] ?? null);
  #published = $derived(publishedEntries(this.#site.value?.[1] ?? []));
  #column = new Fetched(() => this.#fetchColumn());
  #probe: () => string;
  #linked = $derived(address.parameters?.shared?.[0] ?? '');
  #fromLink = new Fetched(() => Promise.all(idsIn(this.#linked).filter(isShared).map(fetchRun)));
  /** Private runs that came in a link. */
  shared = $derived(this.#fromLink.value?.filter((run) => run !== null) ?? []);
  #own = $derived([...ownRuns.all, ...this.shared]);

  failed = $derived(this.#site.failed || this.#column.failed);
  #measured = $derived.by(
    () => this.#catalogue?.summaries.map((summary) => runEntry(summary)) ?? []
  );
  ready = $derived(this.#catalogue !== null);
  entries = $derived([
    ...ownEntries(this.#own, this.#measured),
    ...this.#measured,
    ...this.#published
  ]);
  probes = $derived.by(() => [
    ...(this.#catalogue?.probes ?? []),
    ...this.#own.flatMap(({ result }) => Object.keys(result.probes))
  ]);

  /** The entries that have the probe last loaded, with its costs. */
  #withColumn = $derived.by(() => {
    if (!this.#column.value) return [];
    const { probe, values } = this.#column.value;
    const ownCost = (id: string) => this.#own.find((run) => run.id === id)?.result.probes[probe];
    return withCosts(this.entries, (id) => values.get(id) ?? ownCost(id), probe);
  });

  /** `probe` is the one whose costs are wanted. */
  constructor(probe = (): string => HEADLINE) {
    this.#probe = probe;
  }

  retry = () => this.#site.retry();

  async #fetchColumn() {
    const [probe, catalogue] = [this.#probe(), this.#catalogue];
    if (!catalogue || probe === HEADLINE) return null;
    const values = await fetchProbe(probe, catalogue);
    if (values) return { probe, values };
    // The results have changed since the index was fetched. A new index asks again.
    const { revision } = await fetchCatalogue();
    if (revision === catalogue.revision) throw new Error('The column is not the index’s.');
    this.retry();
    return null;
  }

  /** Null until they have arrived. */
  entriesFor(probe: string): Entry[] | null {
    if (!this.ready) return null;
    if (probe === HEADLINE) return this.entries;
    return this.#column.value?.probe === probe ? this.#withColumn : null;
  }
}
