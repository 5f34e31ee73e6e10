<script lang="ts">
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import { dataAddress } from '$lib/data/client.ts';
  import { TRACE_INDEX } from '$lib/data/trace-files.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import type { Across } from './across.ts';

  /** `of` says which kernel, CPU and setting the rows share. */
  const { name, across, of }: { name: string; across: Across; of: string } = $props();
  const hasAdded = $derived(across.rows.some(({ segments }) => segments[1]?.value));
</script>

<Figure {name} title={across.title} table={across.table}>
  <Bars rows={across.rows} textWidth="5.75rem" />
  {#snippet caption()}
    {of}: <b data-tone="kernel">kernel instructions with mitigations off</b>{#if hasAdded}, and
      <b data-tone="mitigation">what mitigations add</b>{/if}.
  {/snippet}
  {#snippet sources()}
    <BasisTag basis="traced" />
    <a href={dataAddress(TRACE_INDEX)} rel="external">Debian’s kernels under QEMU</a>, counted from
    the call’s own instruction to the kernel’s return.
  {/snippet}
</Figure>
