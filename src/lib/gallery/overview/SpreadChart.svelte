<!-- Lanes of rows on one logarithmic axis. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatNumber, type TimeUnit } from '$lib/analysis/units.ts';
  import { logAxis, percent } from '$lib/charts/axes.ts';
  import type { ChartLane, ChartRow, logScaleFor } from './chart.ts';
  import SpreadRow from './SpreadRow.svelte';

  interface Props {
    lanes: ChartLane[];
    scale: ReturnType<typeof logScaleFor>;
    unit: TimeUnit;
    mine?: number | null;
    hrefOf: (row: ChartRow, lane: ChartLane) => string | undefined;
    above?: Snippet<[ChartLane]>;
    below?: Snippet<[ChartLane]>;
  }
  const { lanes, scale, unit, mine = null, hrefOf, above, below }: Props = $props();

  const x = $derived(logAxis(scale.min, scale.max, { ticks: scale.ticks, format: formatNumber }));
</script>

{#each lanes as lane (lane.lane)}
  <div class="lane" data-lane={lane.lane}>
    {@render above?.(lane)}
    <ul>
      {#each lane.rows as row (row.value)}<SpreadRow
          {row}
          {x}
          {mine}
          href={hrefOf(row, lane)}
        />{/each}
    </ul>
    <div class="axis" aria-hidden="true">
      <div class="ticks">
        {#each x.ticks as tick (tick)}
          <span style:left={percent(x.at(tick))}>{x.format(tick)}</span>
        {/each}
      </div>
      <span class="unit">{unit}, log scale</span>
    </div>
    {@render below?.(lane)}
  </div>
{/each}

<style>
  .lane {
    --row-template: 'label value' auto 'track track' auto / minmax(0, 1fr) auto;
  }
  .lane + .lane {
    margin-top: 1rem;
    padding-top: 1rem;
    border-top: 1px dashed var(--neutral);
  }
  [data-lane='measured'] {
    --value-weight: 650;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .axis {
    display: grid;
    grid-template-areas: 'track' 'value';
    color: var(--muted);
    font-size: var(--text-xs);
  }
  .ticks {
    position: relative;
    grid-area: track;
    height: 1.15rem;
  }
  .ticks span {
    position: absolute;
    transform: translateX(-50%);
  }
  .unit {
    grid-area: value;
    text-align: right;
  }
  @media (width >= 44rem) {
    .lane {
      --row-template: 'label track value' auto / min(16.5rem, 32%) 1fr 8rem;
    }
    .axis {
      grid-template: var(--row-template);
      column-gap: 1rem;
    }
  }
</style>
