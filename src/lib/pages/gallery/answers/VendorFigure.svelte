<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { galleryLink } from '$lib/figures/runs/links.ts';
  import Lanes from '../overview/Lanes.svelte';
  import type { VendorAnswer } from './by-vendor.ts';

  const { answer }: { answer: VendorAnswer } = $props();
  const { title, lanes, cores } = $derived(answer);

  const table = $derived({
    columns: ['Vendor', 'Microarchitecture', 'Source', 'Cost'],
    rows: lanes.flatMap(({ lane, rows }) =>
      rows.flatMap(({ value }) =>
        (cores[lane]?.[value] ?? []).map(({ name, cost }) => [value, name, lane, cost])
      )
    )
  });
</script>

<Figure name="by-vendor" {title} {table}>
  <Lanes {lanes} unit="ns" mine={null} piled labelWidth="8.5rem">
    {#snippet belowRow({ value }, { lane })}
      <ul class="plain" aria-label="{value}, cheapest first" data-sveltekit-noscroll>
        {#each cores[lane]?.[value] ?? [] as { name, cost, view } (name)}
          <li><a href={galleryLink({ ...view, by: 'cpu' })}>{name}</a> {cost}</li>
        {/each}
      </ul>
    {/snippet}
  </Lanes>

  {#snippet caption()}
    Under each vendor are its microarchitectures, cheapest first.
    {#if cores.measured}
      <BasisTag basis="measured" /> Alike machines count once in a vendor’s row.
    {/if}
    {#if cores.published}
      <BasisTag basis="published" /> Null calls, by many methods and over many years. Few sources state
      their mitigations, so this ranks settings and clocks as much as cores. One source’s many boards
      make one mark a core.
    {/if}
  {/snippet}
</Figure>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.9rem;
    padding-bottom: 0.6rem;
    color: var(--muted);
    font-size: var(--text-xs);
    line-height: 1.5rem;
  }
  a {
    display: inline-block;
    color: var(--ink);
    text-decoration-color: var(--rule);
  }
  @container (width >= 40rem) {
    ul {
      padding-left: 9.5rem;
    }
  }
</style>
