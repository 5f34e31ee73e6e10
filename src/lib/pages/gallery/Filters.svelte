<script lang="ts">
  import { DIMENSIONS, valueLabel } from '$lib/domain/crowd/listing/dimensions.ts';
  import type { Facet } from './filters.ts';
  import type { Change, GalleryState } from './state.ts';

  const { facets, state, change }: { facets: Facet[]; state: GalleryState; change: Change } =
    $props();
</script>

<div class="screen-only" role="group" aria-label="Filters">
  {#each facets as { dimension, values } (dimension)}
    {const chosen = $derived(state[dimension])}
    {#if values.length > 1 || chosen}
      <label>
        {DIMENSIONS[dimension]}
        <select
          value={chosen}
          onchange={({ currentTarget }) => change({ [dimension]: currentTarget.value })}
        >
          <option value="">Any</option>
          {#each new Set([...values, chosen]) as value (value)}
            {#if value}<option {value}>{valueLabel(dimension, value)}</option>{/if}
          {/each}
        </select>
      </label>
    {/if}
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr));
    gap: 0.5rem 0.75rem;
    margin-bottom: 1rem;
  }
  label {
    color: var(--muted);
    font-size: var(--text-xs);
  }
  select {
    width: 100%;
    color: var(--ink);
    text-overflow: ellipsis;
  }
</style>
