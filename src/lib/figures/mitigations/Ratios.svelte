<!-- Pairs on one logarithmic axis of on ÷ off. Their own units stay in the text. -->
<script lang="ts">
  import { formatRatio } from '$lib/analysis/units.ts';
  import { logAxis, percent } from '$lib/charts/axes.ts';
  import PairDisclosure from './PairDisclosure.svelte';
  import { offToOn, type RatioRow } from './ratio-rows.ts';

  const { rows, heading }: { rows: RatioRow[]; heading: string } = $props();

  let all = $state(false);
  const featured = $derived(rows.filter((row) => row.featured));
  const shown = $derived(all || featured.length === 0 ? rows : featured);
  const axis = $derived(
    logAxis(1, Math.max(2, ...rows.map(({ ratio }) => ratio)), {
      ticks: [1, 2, 5, 10, 20, 50],
      format: formatRatio
    })
  );
</script>

<div>
  <p class="heading"><b>{heading}:</b> the cost with mitigations on, as a multiple of off</p>
  <div class="row" aria-hidden="true">
    <div class="track axis">
      {#each axis.ticks as tick (tick)}
        <span style:left={percent(axis.at(tick))}>{axis.format(tick)}</span>
      {/each}
    </div>
  </div>
  <ul>
    {#each shown as row (row.key)}
      {const end = $derived(percent(axis.at(row.ratio)))}
      <li class="row">
        <p class="label">{row.cpu} <span class="switched">{row.switched}</span></p>
        <div class="track" data-tone={row.disputed ? 'neutral' : 'mitigation'}>
          {#each axis.ticks as tick (tick)}<span class="grid" style:left={percent(axis.at(tick))}
            ></span>{/each}
          <i class={{ hatched: row.cited }} style:width={end}></i>
          <b style:left={end}>{formatRatio(row.ratio)}</b>
        </div>
        <p class="how">
          {offToOn(row)} · {row.obtained} ·
          {#if row.cited}
            <a href={row.cited.url} rel="external noreferrer" title={row.cited.about}>
              {row.cited.label}
            </a>
          {:else}
            measured
          {/if}
          {#if row.disputed}<span class="disputed"><b>Disputed.</b> {row.disputed}</span>{/if}
        </p>
        {#if row.measured}<div class="open"><PairDisclosure pair={row.measured} /></div>{/if}
      </li>
    {/each}
  </ul>
  {#if featured.length > 0 && featured.length < rows.length}
    <div class="row screen-only">
      <button type="button" class="text-button" aria-expanded={all} onclick={() => (all = !all)}>
        {all ? 'Show fewer' : `Show all ${rows.length} pairs`}
      </button>
    </div>
  {/if}
</div>

<style>
  ul {
    display: grid;
    gap: 0.8rem;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.15rem 0.9rem;
  }
  p:not(.heading) {
    margin: 0;
    line-height: 1.25;
  }
  .switched {
    display: block;
    color: var(--mitigation-text);
    font-size: var(--text-xs);
    font-weight: 600;
  }
  .track {
    position: relative;
    height: 1.1rem;
    margin-right: 2.75rem;
  }
  .track > * {
    position: absolute;
  }
  .grid {
    inset-block: 0;
    border-left: 1px solid var(--rule);
  }
  i {
    inset-block: 0;
    min-width: 2px;
    border-radius: 2px;
    background: var(--tone);
  }
  .track b {
    margin-left: 0.15rem;
    padding-inline: 0.25rem;
    background: var(--surface);
    line-height: 1.1rem;
  }
  .axis,
  .how {
    color: var(--muted);
    font-size: var(--text-xs);
  }
  .axis {
    margin-bottom: 0.25rem;
  }
  .axis span + span {
    transform: translateX(-50%);
  }
  .how a {
    color: inherit;
  }
  .disputed {
    display: block;
  }
  .disputed b {
    color: var(--bad);
  }
  button {
    justify-self: start;
    margin-top: 0.6rem;
  }
  @media (width >= 40rem) {
    .row {
      grid-template-columns: min(17rem, 36%) minmax(0, 1fr);
    }
    .row > * {
      grid-column: 2;
    }
    .row > .label {
      grid-area: 1 / 1 / span 2;
      text-align: right;
    }
    .open:has(:global([open])) {
      grid-column: 1 / -1;
    }
  }
</style>
