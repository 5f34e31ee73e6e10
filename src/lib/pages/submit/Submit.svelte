<script lang="ts">
  import { untrack } from 'svelte';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { fetchHost } from '$lib/data/client.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import { address, control } from '$lib/ui/address.svelte.ts';
  import { words } from '$lib/ui/codec.ts';
  import ResultInput from './ResultInput.svelte';
  import Publish from './Publish.svelte';
  import { tray } from './tray.svelte.ts';
  import FileChecks from './FileChecks.svelte';

  let writable = $state(false);
  const isNew = $derived(tray.drafts.some(({ status }) => status !== 'listed'));

  const asked = control('run', words());
  const isLive = $derived(address.parameters !== null);

  async function start() {
    writable = (await fetchHost().catch(() => null))?.writable ?? false;
    await tray.restore(asked.value);
    // The run is a draft now, and must not come back with a reload if it is removed.
    asked.value = '';
  }
  $effect(() => void (isLive && untrack(start)));
</script>

<h2 id="bring">2. Bring the file</h2>
<p>It is checked and drawn here in your browser. Nothing is sent until you say so.</p>
<ResultInput />
<FileChecks />

{#if tray.shown}
  {const { run } = $derived(tray.shown)}
  <h2>3. See what it says</h2>
  <div class="controls">
    {#if tray.drafts.length > 1}
      <select aria-label="The run to draw" bind:value={() => run.id, (id) => (tray.chosen = id)}>
        {#each tray.drafts as draft (draft)}
          <option value={draft.run.id}>
            {draft.source}, {formatTime(headlineOf(draft.run.result).ns)}
          </option>
        {/each}
      </select>
    {/if}
    {#if isNew}<a class="small" href="#publish">Skip to publishing</a>{/if}
  </div>
  {#await import('./Preview.svelte') then { default: Preview }}
    <Preview {run} batch={tray.drafts.map((draft) => draft.run)} index={tray.index} />
  {:catch}
    <p class="notice bad">The figures did not load. You can still publish the result.</p>
  {/await}

  {#if isNew}<h2 id="publish">4. Publish it, if you like</h2>{/if}
  <Publish {writable} />
{/if}
