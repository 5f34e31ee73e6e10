<!-- The price list: the explainer's few operations, or all of them with the rate that matters. -->
<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import { ALL, SHORT } from '$lib/domain/cost/operations.ts';
  import type { View } from '../chosen/view.ts';
  import RunSource from '../RunSource.svelte';
  import { findingOf, machinesTable, originOf, pricesOf } from './prices.ts';
  import PriceTable from './PriceTable.svelte';

  const { view, isFull = false }: { view: View; isFull?: boolean } = $props();

  const prices = $derived(pricesOf(view, isFull ? ALL : SHORT));
</script>

<Figure name="prices" title={findingOf(view)} table={machinesTable(view, prices)}>
  <PriceTable {prices} hasRates={isFull} />
  {#snippet caption()}
    {originOf(view.run)}; shares are estimates with their ranges, and what we cannot divide is
    hatched.
    {#if view.run.result.run.mode === 'quick' && prices.some(({ isBorrowed }) => isBorrowed)}
      A full run measures the rows that come from another machine.
    {/if}
  {/snippet}
  {#snippet sources()}
    {#each view.rows as run (run.id)}<div><RunSource {run} /></div>{/each}
  {/snippet}
</Figure>
