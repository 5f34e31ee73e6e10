<!-- Pairs on one logarithmic axis of on ÷ off. Their own units stay in the text. -->
<script lang="ts">
  import { formatRatio } from '$lib/domain/text/units.ts';
  import { logAxis } from '$lib/charts/axes.ts';
  import Strip from '$lib/charts/Strip.svelte';
  import type { StripRow } from '$lib/charts/types.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { flag } from '$lib/ui/codec.ts';
  import PairDisclosure from './PairDisclosure.svelte';
  import { offToOn, type RatioRow } from './ratio-rows.ts';

  const { rows, heading }: { rows: RatioRow[]; heading: string } = $props();

  const all = control('mitigations.all', flag);
  const featured = $derived(rows.filter((row) => row.featured));
  const shown = $derived(all.value || featured.length === 0 ? rows : featured);
  const most = $derived(Math.max(2, ...rows.map(({ ratio }) => ratio)));
  const x = $derived(logAxis(0.94, most * 1.1, { format: formatRatio }));

  function drawn(row: RatioRow): RatioRow & StripRow {
    const tone = row.disputed ? 'neutral' : 'mitigation';
    return {
      ...row,
      tone,
      label: row.cpu,
      text: formatRatio(row.ratio),
      emphasis: true,
      range: [1, row.ratio],
      dots: [{ value: row.ratio, tone, shape: row.cited ? 'diamond' : 'round' }]
    };
  }
</script>

<div>
  <p class="heading"><b>{heading}:</b> the cost with mitigations on, as a multiple of off</p>
  <Strip {x} rows={shown.map(drawn)} textWidth="2.5rem" labelWidth="40%">
    {#snippet below(row)}
      <p class="how">
        <b data-tone="mitigation">{row.switched}</b> · {offToOn(row)} · {row.obtained} ·
        {#if row.cited}
          <a href={row.cited.url} rel="external noreferrer" title={row.cited.about}>
            {row.cited.label}
          </a>
        {:else}
          measured
        {/if}
        {#if row.disputed}<br /><b class="disputed">Disputed.</b> {row.disputed}{/if}
      </p>
      {#if row.measured}<PairDisclosure pair={row.measured} />{/if}
    {/snippet}
  </Strip>
  {#if featured.length > 0 && featured.length < rows.length}
    <button
      type="button"
      class="text-button"
      aria-expanded={all.value}
      onclick={() => (all.value = !all.value)}
    >
      {all.value ? 'Show fewer' : `Show all ${rows.length} pairs`}
    </button>
  {/if}
</div>

<style>
  .how {
    margin: 0 0 0.6rem;
    color: var(--muted);
    font-size: var(--text-xs);
    line-height: 1.25;
  }
  a {
    color: inherit;
  }
  .disputed {
    color: var(--bad);
  }
</style>
