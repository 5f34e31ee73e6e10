<!-- Opens a measured pair. Its charts, and any data it came without, load only then. -->
<script lang="ts">
  import type { Pair } from '$lib/domain/crowd/pairs.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { flag } from '$lib/ui/codec.ts';

  const { pair, isOwn = false }: { pair: Pair; isOwn?: boolean } = $props();
  // svelte-ignore state_referenced_locally (each pair has a disclosure of its own)
  const open = control(`mitigations.open-${isOwn ? 'own' : pair.on.id}`, flag);
</script>

<details class="screen-only" bind:open={open.value}>
  <summary>Both breakdowns and copy curves</summary>
  {#if open.value}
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
