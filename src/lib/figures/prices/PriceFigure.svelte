<!-- The frame that the short and the full price list share. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import Glyph from '$lib/charts/Glyph.svelte';
  import type { View } from '../chosen/view.ts';
  import RunSource from '../RunSource.svelte';
  import {
    dotOf,
    findingOf,
    machinesTable,
    nameOf,
    NUMBER,
    originOf,
    type Price
  } from './prices.ts';

  const { view, prices, children }: { view: View; prices: Price[]; children: Snippet } = $props();

  const others = $derived(view.rows.filter((run) => run !== view.run));
</script>

<Figure name="prices" title={findingOf(view, prices)} table={machinesTable(view, prices)}>
  {@render children()}
  {#snippet caption()}
    <span><Glyph {...NUMBER} /> {originOf(view)}</span>
    {#each [view.isOwn ? [] : [view.run], others] as runs, index (index)}
      {#if runs[0]}
        <span>
          <Glyph {...dotOf(runs[0], view)} />
          {runs.map((run) => nameOf(run, view)).join(', ')}
        </span>
      {/if}
    {/each}
    {#if view.run.result.run.mode === 'quick' && prices.some(({ emphasis }) => !emphasis)}
      A full run measures the rows that are now the gallery’s.
    {/if}
  {/snippet}
  {#snippet sources()}
    {#each view.rows as run (run.id)}<div><RunSource {run} /></div>{/each}
  {/snippet}
</Figure>

<style>
  span {
    display: inline-block;
    margin-right: 0.75rem;
  }
</style>
