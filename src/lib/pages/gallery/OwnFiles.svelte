<script lang="ts">
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import RunDrop from '$lib/figures/RunDrop.svelte';
  import { link } from '$lib/ui/links.ts';
  import { compareLink, MOST_COMPARED } from '$lib/figures/runs/links.ts';
  import OwnRunList from '$lib/figures/runs/OwnRunList.svelte';

  const { onforget }: { onforget: (ids: string[]) => void } = $props();

  const runs = $derived(ownRuns.all);
  const ids = $derived(runs.map(({ id }) => id));

  function forget(gone: string[]) {
    ownRuns.forget(gone);
    onforget(gone.filter((id) => !ownRuns.find(id)));
  }
</script>

<section class="screen-only" aria-labelledby="files">
  <h2 id="files">Your own runs</h2>
  <p>
    A class’s laptops, or one server before and after an upgrade: result files join the chart and
    the table for you alone. To add one for everyone, <a href={link('/submit/')}>submit it</a>.
  </p>
  <RunDrop />
  <OwnRunList {forget} />
  {#if runs.length > 1}
    <div class="controls">
      <a class="button" href={compareLink(ids.slice(-MOST_COMPARED))}>
        Compare {runs.length > MOST_COMPARED ? `the latest ${MOST_COMPARED}` : 'them'}
      </a>
      <button type="button" class="button" onclick={() => forget(ids)}> Forget all </button>
    </div>
  {/if}
</section>

<style>
  p {
    max-width: var(--column);
  }
</style>
