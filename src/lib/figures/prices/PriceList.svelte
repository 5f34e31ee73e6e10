<!-- The short price list. -->
<script lang="ts">
  import Strip from '$lib/charts/Strip.svelte';
  import type { View } from '../chosen/view.ts';
  import { SHORT } from '$lib/domain/cost/operations.ts';
  import PriceFigure from './PriceFigure.svelte';
  import { axisOf, pricesOf } from './prices.ts';

  const { view }: { view: View } = $props();

  const prices = $derived(pricesOf(view, SHORT));
</script>

<PriceFigure {view} {prices}>
  <Strip x={axisOf(prices)} rows={prices} labelWidth="19rem" textWidth="4.5rem" />
</PriceFigure>
