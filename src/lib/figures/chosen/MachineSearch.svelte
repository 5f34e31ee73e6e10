<!-- Finds a machine by the name that it is sold or rented under, as the gallery's search does. -->
<script lang="ts">
  import { fetchIndex, fetchPublished } from '$lib/data/client.ts';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { runEntry, type Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { findCpus } from '$lib/domain/crowd/listing/find.ts';
  import { publishedEntries } from '$lib/domain/crowd/listing/published-entries.ts';
  import { link } from '$lib/ui/links.ts';
  import { galleryLink } from '../runs/links.ts';
  import LoadFailed from '../runs/LoadFailed.svelte';
  import { getChoice } from './choice.svelte.ts';

  const { onchosen }: { onchosen: () => void } = $props();

  const choice = getChoice();
  const entries = new Fetched(async () => {
    const [index, sources] = await Promise.all([fetchIndex(), fetchPublished()]);
    return [...index.map((run) => runEntry(run)), ...publishedEntries(sources)];
  });

  /** Where the page already draws a model, that run answers for it, so that the two agree. */
  const candidates = $derived.by(() => {
    const all = entries.value ?? [];
    const drawn = all.filter(({ id }) => choice.view?.overview.causes[id]);
    const isRepeat = (entry: Entry) =>
      drawn.some(
        ({ id, cpu, core }) => id !== entry.id && cpu === entry.cpu && core === entry.core
      );
    return all.filter(
      (entry) => entry.citation || entry.instance || drawn.includes(entry) || !isRepeat(entry)
    );
  });

  let text = $state('');
  const find = (among: Entry[]) =>
    text.trim() && entries.value ? findCpus(text.trim(), among, 'ns') : null;
  const finding = $derived(find(candidates));
  // Only a run can redraw the page. Without one of this CPU, the nearest generation's is offered.
  const runs = $derived(find(candidates.filter(({ citation }) => !citation))?.ranks ?? []);

  function choose({ id }: Entry): void {
    choice.choose(id);
    onchosen();
  }
</script>

<form
  role="search"
  onsubmit={(event) => {
    event.preventDefault();
    if (runs[0]) choose(runs[0].entry);
  }}
>
  <input
    type="search"
    aria-label="CPU or cloud instance"
    placeholder="Ryzen 5800X, m7i.large, Graviton3"
    autocomplete="off"
    maxlength="100"
    bind:value={text}
    {@attach (input) => input.focus({ preventScroll: true })}
  />
  {#if entries.failed}<LoadFailed retry={entries.retry} />{/if}
  <p role="status">
    {finding?.text ?? 'Type the name of your CPU or cloud instance.'}
    {#if finding?.ranks.length && runs.length === 0}
      A cited figure is one number, and this page needs a whole run.
    {/if}
  </p>
  {#if finding}
    <p class="controls">
      {#each runs as { entry } (entry.id)}
        <button type="button" class="button" onclick={() => choose(entry)}>
          Use {finding.isWanted ? 'our nearest run: ' : ''}the {entry.core}
        </button>
      {/each}
      {#if finding.isWanted}<a href={link('/submit/')}>Measure yours</a>{/if}
      <a href={galleryLink({ q: text.trim() })}>Search the gallery</a>
    </p>
  {/if}
</form>

<style>
  input {
    width: 100%;
  }
  p {
    margin: 0.6rem 0 0;
    font: var(--text-s) / 1.35 var(--sans);
    overflow-wrap: anywhere;
  }
</style>
