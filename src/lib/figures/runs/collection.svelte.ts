import { fetchCatalogue, fetchHost, fetchProbe, fetchRun } from '$lib/data/client.ts';
import { Fetched } from '$lib/data/fetched.svelte.ts';
import { isShared, ownRuns } from '$lib/data/own-runs.svelte.ts';
import { HEADLINE } from '$lib/domain/result/headline.ts';
import { address } from '$lib/ui/address.svelte.ts';
import { idsIn } from './links.ts';
import { ownEntries, runEntry, withCosts } from '$lib/domain/crowd/listing/entries.ts';

/** The site's runs and the reader's own, kept up to date. */
export class Collection {
  #site = new Fetched(() => Promise.all([fetchCatalogue(), fetchHost()]));
  #catalogue = $derived(this.#site.value?.[0] ?? null);
  #column = new Fetched(() => this.#fetchColumn());
  #asked: () => string;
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
    ...ownEntries(this.#own, this.#measured, ownRuns.reference),
    ...this.#measured
  ]);
  probes = $derived.by(() => [
    ...(this.#catalogue?.probes ?? []),
    ...this.#own.flatMap(({ result }) => Object.keys(result.probes))
  ]);

  /** The probe that was asked for if any run has it, or else the headline. */
  probe = $derived.by(() => (this.probes.includes(this.#asked()) ? this.#asked() : HEADLINE));

  /** The entries that have the probe last loaded, with its costs. */
  #withColumn = $derived.by(() => {
    if (!this.#column.value) return [];
    const { probe, values } = this.#column.value;
    const ownCost = (id: string) => this.#own.find((run) => run.id === id)?.result.probes[probe];
    return withCosts(this.entries, (id) => values.get(id) ?? ownCost(id), probe);
  });

  /** `probe` is the one whose costs are wanted. */
  constructor(probe = (): string => HEADLINE) {
    this.#asked = probe;
  }

  retry = () => this.#site.retry();

  async #fetchColumn() {
    const [probe, catalogue] = [this.probe, this.#catalogue];
    if (!catalogue || probe === HEADLINE) return null;
    const values = await fetchProbe(probe, catalogue);
    if (values) return { probe, values };
    // The results have changed since the index was fetched. A new index asks again.
    const { revision } = await fetchCatalogue();
    if (revision === catalogue.revision) throw new Error('The column is not the index’s.');
    this.retry();
    return null;
  }

  /** The entries with a probe's costs. The previous probe's stay until the new ones have arrived. */
  timed = $derived.by(() => {
    const loaded = this.probe === HEADLINE ? null : this.#column.value;
    return { probe: loaded?.probe ?? HEADLINE, entries: loaded ? this.#withColumn : this.entries };
  });
}
