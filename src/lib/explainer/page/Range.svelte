<!-- The chosen machine among all the others, measured and published. -->
<script lang="ts">
  import { citationLabel } from '$lib/analysis/published.ts';
  import { formatNumber, formatTime } from '$lib/analysis/units.ts';
  import { logAxis, percent } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { headlineOf } from '$lib/result/headline.ts';
  import { link } from '$lib/ui/links.ts';
  import type { View } from '../view.ts';
  import { comparableFigures, pileUp, rangeTitle } from './range.ts';

  const { view }: { view: View } = $props();

  const own = $derived(headlineOf(view.run.result).ns);
  const crowd = $derived(view.overview.machines > 1 ? view.overview.range?.ns : undefined);
  const figures = $derived(comparableFigures(view.published));
  const values = $derived(figures.map(({ value }) => value));
  const all = $derived([own, ...values, crowd?.min ?? own, crowd?.max ?? own]);
  const x = $derived(
    logAxis(Math.min(...all) / 1.4, Math.max(...all) * 1.4, {
      ticks: [10, 30, 100, 300, 1e3, 3e3, 1e4, 1e5],
      format: formatTime
    })
  );
  const rows = $derived(pileUp(values.map(x.at), 2.6));
  const title = $derived(rangeTitle(view.overview, values));
  const span = (from: number, to: number): string =>
    `left: ${percent(x.at(from))}; right: ${percent(100 - x.at(to))}`;
</script>

<Figure
  name="range"
  {title}
  table={{
    columns: ['Machine', 'Time', 'Source'],
    rows: [
      ['This machine', formatTime(own), 'measured'],
      ...(crowd
        ? [[`Median of ${crowd.count} machines`, formatTime(crowd.median), 'measured']]
        : []),
      ...figures.map(({ cpu, value, source }) => [
        cpu ?? 'Not stated',
        formatTime(value),
        citationLabel(source)
      ])
    ]
  }}
>
  <div class="strip" role="img" aria-label="{title}. This machine takes {formatTime(own)}.">
    <div style:left={percent(x.at(own))} class={['own', { late: x.at(own) > 55 }]}>
      <b data-tone="crossing">this machine</b>
    </div>
    {#if crowd}
      <div class="crowd">
        <span>{formatNumber(crowd.count)} measured</span>
        <i style={span(crowd.min, crowd.max)}></i>
        <i class="middle" style={span(crowd.p25, crowd.p75)}></i>
      </div>
    {/if}
    <div class="published" style:height="{Math.max(2, ...rows) * 10 + 16}px">
      {#if figures.length}<span>{figures.length} published</span>{/if}
      {#each figures as { key, cpu, value }, index (key)}
        <i
          style:left={percent(x.at(value))}
          style:bottom="{(rows[index] ?? 0) * 10 + 3}px"
          title="{cpu ?? 'CPU not stated'}: {formatTime(value)}"
        ></i>
      {/each}
    </div>
    {#each x.ticks as tick (tick)}<small style:left={percent(x.at(tick))}>
        {x.format(tick)}
      </small>{/each}
  </div>
  {#snippet caption()}
    <BasisTag basis="published" /> Calls, years and methods differ; sandboxes and disputed figures are
    left out. <a href={link('/gallery/')}>All are in the gallery</a>.
  {/snippet}
</Figure>

<style>
  .strip {
    position: relative;
    margin-bottom: 1.2rem;
    padding-top: 1.5rem;
    border-bottom: 1px solid var(--neutral);
    font-size: var(--text-xs);
  }
  .crowd,
  .published {
    position: relative;
  }
  .crowd {
    height: 2.1rem;
  }
  .own,
  .own b,
  span,
  i,
  small {
    position: absolute;
    white-space: nowrap;
  }
  .own {
    inset-block: 0;
    border-left: 2px solid var(--crossing);
    transition: left 0.3s;
  }
  .own b {
    top: -0.2rem;
    left: 0.35rem;
    font-size: var(--text-s);
  }
  .late b {
    inset-inline: auto 0.5rem;
  }
  span {
    right: 0;
    color: var(--muted);
  }
  .crowd i {
    top: 1.45rem;
    height: 2px;
    background: var(--ink);
    transform: translateY(-50%);
  }
  .crowd .middle {
    height: 9px;
    border-radius: 2px;
  }
  .published i {
    width: 9px;
    height: 9px;
    border: 1.5px solid var(--muted);
    border-radius: 50%;
    transform: translateX(-50%);
  }
  small {
    top: calc(100% + 0.2rem);
    color: var(--muted);
    font-size: inherit;
    transform: translateX(-50%);
  }
</style>
