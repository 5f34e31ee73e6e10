<!-- Finds another run to compare. Before anything is typed, it offers the likeliest. -->
<script lang="ts">
  import { sort } from 'd3-array';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { settingPhrase } from '$lib/domain/crowd/listing/dimensions.ts';
  import { entryTitle, whySetAside, type Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { searchFor } from '$lib/domain/crowd/listing/search.ts';

  const {
    entries,
    ids,
    onpick
  }: { entries: Entry[]; ids: string[]; onpick: (id: string) => void } = $props();

  const MOST = 5;
  let text = $state('');

  const machines = $derived(
    entries.filter(({ id }) => ids.includes(id)).map(({ machine }) => machine)
  );
  const found = $derived(
    sort(
      entries.filter((entry) => !ids.includes(entry.id)).filter(searchFor(text)),
      (entry) => entry.source !== 'private',
      (entry) => !machines.includes(entry.machine),
      (entry) => whySetAside(entry) !== null
    ).slice(0, MOST)
  );
  const remarks = (run: Entry) => [
    !entryTitle(run).includes(run.core) && run.core,
    formatTime(run.ns ?? 0),
    `kernel ${run.kernel}`,
    settingPhrase(run.mitigations),
    run.date.slice(0, 10),
    whySetAside(run)
  ];
</script>

<input
  type="search"
  aria-label="Find a result to add"
  placeholder="Search CPU, kernel or name"
  bind:value={text}
/>
<ul class="small plain">
  {#each found as entry (entry.id)}
    <li>
      <button type="button" class="text-button" onclick={() => onpick(entry.id)}>
        Add {entryTitle(entry)}
      </button>
      <span class="muted">
        {remarks(entry).filter(Boolean).join(', ')}
      </span>
    </li>
  {:else}
    <li class="muted">
      {text ? 'No other result matches.' : 'The gallery has no other result yet.'}
    </li>
  {/each}
</ul>

<style>
  input {
    width: 22rem;
  }
  ul {
    margin-block: 0.5rem 1rem;
  }
  li {
    padding-block: 0.3rem;
  }
  button {
    text-align: left;
    overflow-wrap: anywhere;
  }
</style>
