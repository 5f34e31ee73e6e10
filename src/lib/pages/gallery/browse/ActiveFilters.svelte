<!-- The filters in force, beside the chart that they narrow. -->
<script lang="ts">
  import { ALL_DIMENSIONS, valueLabel, valuePhrase } from '$lib/domain/crowd/listing/dimensions.ts';
  import { NO_FILTERS, toggled, type Change, type GalleryState } from './state.ts';
  import { capitalised } from '$lib/domain/crowd/words.ts';

  const { state, change }: { state: GalleryState; change: Change } = $props();

  const filters = $derived([
    ...ALL_DIMENSIONS.flatMap((dimension) =>
      state[dimension].map((value) => ({
        label: ['source', 'environment'].includes(dimension)
          ? valueLabel(dimension, value)
          : capitalised(valuePhrase(dimension, value)),
        without: { [dimension]: toggled(state[dimension], value) }
      }))
    ),
    ...(state.q.trim() ? [{ label: `“${state.q}”`, without: { q: '' } }] : [])
  ]);
</script>

{#if filters.length > 0}
  <div>
    {#each filters as { label, without }, index (index)}
      <button
        type="button"
        class="chip"
        aria-label="Remove filter: {label}"
        onclick={() => change(without)}
      >
        {label} <span aria-hidden="true">×</span>
      </button>
    {/each}
    <button type="button" class="text-button screen-only" onclick={() => change(NO_FILTERS)}>
      Clear filters
    </button>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.35rem 0.5rem;
    margin-bottom: 1rem;
    font-size: var(--text-xs);
  }
  .chip {
    max-width: 100%;
    padding: 0.25rem 0.7rem;
    border: 0;
    border-radius: 1rem;
    background: var(--sunken);
    overflow-wrap: anywhere;
  }
  span {
    color: var(--muted);
  }
</style>
