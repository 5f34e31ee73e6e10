<script lang="ts">
  import { max, sort } from 'd3-array';
  import { formatNumber } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import type { BarRow } from '$lib/charts/types.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { sideBySideLink, tracesLink } from '$lib/figures/call-path/links.ts';
  import { KERNELS, MAIN_KERNEL } from '$lib/domain/trace/set.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { tracedTitle, type TracedCount } from './by-trace.ts';

  const { counts }: { counts: TracedCount[] } = $props();

  const options = KERNELS.map(({ series }) => ({ value: series, label: series }));
  const kernel = control('traced.kernel', optionOf(options, MAIN_KERNEL));
  const shown = $derived(counts.filter((count) => count.kernel === kernel.value));
  const rows = $derived(
    sort(shown, ({ cpu }) => cpu).map(({ cpu, on, off, ids }): BarRow => ({
      label: cpu,
      href: sideBySideLink(...ids),
      text: `${formatNumber(off)} + ${formatNumber(on - off)}`,
      segments: [
        { value: off, tone: 'crossing' },
        { value: on - off, tone: 'mitigation' }
      ]
    }))
  );
  const table = $derived({
    columns: ['CPU', 'Kernel', 'Mitigations off', 'Default'],
    rows: counts.map(({ cpu, kernel, on, off }) => [cpu, kernel, off, on])
  });
</script>

<Figure name="traced" title={tracedTitle(shown)} {table}>
  {#snippet controls()}<Segmented label="Kernel" {options} bind:value={kernel.value} />{/snippet}
  <p>
    Instructions <b data-tone="crossing">with mitigations off</b>, and those that
    <b data-tone="mitigation">mitigations add</b>
  </p>
  <Bars {rows} max={max(counts, ({ on }) => on)} />

  {#snippet caption()}
    <BasisTag basis="traced" /> Exact counts for getppid on Debian’s kernels, in an emulator that is shown
    each CPU. Instructions are not time: one that switches page tables outweighs dozens of others. Each
    name opens its two <a href={tracesLink()}>traces</a>, side by side.
  {/snippet}
</Figure>

<style>
  p {
    margin: 0 0 0.75rem;
  }
</style>
