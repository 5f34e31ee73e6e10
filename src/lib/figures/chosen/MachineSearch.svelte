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

  let text = $state('');
  const finding = $derived(
    text.trim() && entries.value ? findCpus(text.trim(), entries.value, 'ns') : null
  );
  const quoted = $derived(finding?.ranks.map(({ entry }) => entry) ?? []);
  const runs = $derived(quoted.filter(({ citation }) => !citation));

  function choose({ id, cpu, microarchitecture }: Entry): void {
    // A run of the same model that the page already draws is used, so that no CPU shows twice.
    const [drawn] =
      Object.entries(choice.view?.overview.causes ?? {}).find(
        ([, { machine }]) =>
          machine.cpuName === cpu && machine.microarchitecture === microarchitecture
      ) ?? [];
    choice.choose(drawn ?? id);
    onchosen();
  }
</script>

<form
  role="search"
  onsubmit={(event) => {
    event.preventDefault();
    if (runs[0]) choose(runs[0]);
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
    {#if quoted.length > 0 && runs.length === 0}
      This page needs a whole run to draw from, and a cited figure is one number.
    {/if}
  </p>
  {#if finding}
    <p class="controls">
      {#each runs as run (run.id)}
        <button type="button" class="button" onclick={() => choose(run)}>Use the {run.core}</button>
      {/each}
      {#if finding.isWanted}<a href={link('/submit/')}>Measure yours</a>{/if}
      <a href={galleryLink({ q: text.trim() })}>See it in the gallery</a>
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
