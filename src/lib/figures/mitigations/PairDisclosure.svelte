<!-- Opens a measured pair. Its charts, and any data it came without, load only then. -->
<script lang="ts">
  import type { Pair } from '$lib/analysis/pairs.ts';

  const { pair }: { pair: Pair } = $props();
  let open = $state(false);
</script>

<details class="screen-only" bind:open>
  <summary>Both breakdowns and copy curves</summary>
  {#if open}
    {#await import('./PairDetail.svelte')}
      <p class="muted">Loading…</p>
    {:then { default: PairDetail }}
      <PairDetail {pair} />
    {:catch}
      <p class="notice bad">The charts could not be loaded. Reload the page to try again.</p>
    {/await}
  {/if}
</details>

<style>
  summary {
    width: fit-content;
    padding-block: 0.3rem;
    color: var(--link);
    font-size: var(--text-xs);
  }
</style>
