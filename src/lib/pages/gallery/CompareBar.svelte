<!-- Follows the reader down the table once a result is ticked. -->
<script lang="ts">
  import { compareLink } from '$lib/figures/runs/links.ts';

  const { ids, onclear }: { ids: string[]; onclear: () => void } = $props();
</script>

{#if ids.length > 0}
  <div class="controls small screen-only">
    {#if ids.length === 1}
      <span>Tick another to compare</span>
    {:else}
      <a class="button primary" href={compareLink(ids)}>Compare {ids.length} results</a>
    {/if}
    <button type="button" class="text-button" onclick={onclear}>Untick all</button>
  </div>
{/if}

<style>
  div {
    position: sticky;
    bottom: 1rem;
    width: fit-content;
    min-height: 3.4rem;
    margin: 1rem auto 0;
    padding: 0.5rem 1rem;
    border: 1px solid var(--neutral);
    border-radius: 0.75rem;
    background: var(--surface);
    box-shadow: 0 4px 18px rgb(0 0 0 / 15%);
  }
</style>
