<!-- What the gallery's data says to its title, whatever the filters below. -->
<script lang="ts">
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import type { KernelAnswer } from './by-kernel.ts';
  import type { TracedCount } from './by-trace.ts';
  import type { VendorAnswer } from './by-vendor.ts';
  import KernelFigure from './KernelFigure.svelte';
  import TracedFigure from './TracedFigure.svelte';
  import VendorFigure from './VendorFigure.svelte';

  interface Props {
    vendors: VendorAnswer | null;
    kernels: KernelAnswer | null;
    traced: TracedCount[];
  }
  const { vendors, kernels, traced }: Props = $props();

  drawnFrom([]);
</script>

<div>
  {#if vendors}<VendorFigure answer={vendors} />{/if}
  {#if kernels}<KernelFigure answer={kernels} />{/if}
  {#if traced.length > 0}<TracedFigure counts={traced} />{/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem;
    margin-top: 0.5rem;
  }
  div > :global(figure) {
    align-content: start;
    margin-block: 0;
  }
</style>
