<script lang="ts">
  import { formatNumber } from '$lib/domain/text/units.ts';
  import { DIMENSIONS, type Dimension } from '$lib/domain/crowd/listing/dimensions.ts';
  import type { Facet } from './filters.ts';
  import { toggled, type Change, type GalleryState } from './state.ts';

  interface Props {
    facets: Facet[];
    disturbedCount: number;
    state: GalleryState;
    change: Change;
  }
  const { facets, disturbedCount, state: chosen, change }: Props = $props();

  let opened: Dimension | null = $state(null);
  const facet = $derived(facets.find(({ dimension }) => dimension === opened));
</script>

<search class="screen-only">
  <div class="controls">
    <input
      type="search"
      aria-label="Search the results"
      placeholder="Search CPU, kernel or name"
      value={chosen.q}
      oninput={({ currentTarget }) => change({ q: currentTarget.value }, chosen.q !== '')}
    />
    {#if disturbedCount > 0 || chosen.disturbed}
      <label>
        <input
          type="checkbox"
          checked={chosen.disturbed}
          onchange={() => change({ disturbed: !chosen.disturbed })}
        />
        Show disturbed runs <small>{formatNumber(disturbedCount)}</small>
      </label>
    {/if}
  </div>
  <div class="facets">
    {#each facets as { dimension } (dimension)}
      <button
        type="button"
        class={{ active: chosen[dimension].length > 0 }}
        aria-expanded={opened === dimension}
        onclick={() => (opened = opened === dimension ? null : dimension)}
      >
        {DIMENSIONS[dimension]}{chosen[dimension].length ? ` · ${chosen[dimension].length}` : ''}
      </button>
    {/each}
  </div>
  {#if facet}
    {const { dimension, options } = $derived(facet)}
    <div class="options" role="group" aria-label={DIMENSIONS[dimension]}>
      {#each options as { value, label, count } (value)}
        <label>
          <input
            type="checkbox"
            checked={chosen[dimension].includes(value)}
            onchange={() => change({ [dimension]: toggled(chosen[dimension], value) })}
          />
          {label} <small>{formatNumber(count)}</small>
        </label>
      {/each}
    </div>
  {/if}
</search>

<style>
  search {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6rem;
    margin-bottom: 1rem;
    font-size: var(--text-s);
  }
  [type='search'] {
    flex: 0 1 22rem;
  }
  .facets {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem;
  }
  button {
    padding: 0.35rem 0.75rem;
    border: 1px solid var(--rule);
    border-radius: 1.1rem;
    background: var(--surface);
  }
  button::after {
    display: inline-block;
    margin-left: 0.45rem;
    padding: 2px;
    border: solid var(--muted);
    border-width: 0 1.5px 1.5px 0;
    content: '';
    transform: translateY(-3px) rotate(45deg);
  }
  button:hover,
  .active,
  [aria-expanded='true'] {
    border-color: var(--ink);
  }
  [aria-expanded='true'] {
    background: var(--sunken);
  }
  .options {
    padding: 0.5rem 0.9rem;
    border-radius: var(--radius);
    background: var(--sunken);
    columns: 12rem;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    min-height: 1.9rem;
    line-height: 1.15;
    break-inside: avoid;
    cursor: pointer;
  }
  small {
    color: var(--muted);
  }
</style>
