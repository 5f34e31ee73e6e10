<!-- One group's costs along the shared axis: a box where there are many, a mark each where few. -->
<script lang="ts">
  import { percent } from '$lib/charts/axes.ts';
  import type { Axis } from '$lib/charts/types.ts';
  import type { ChartRow } from './chart.ts';
  import Glyph from './Glyph.svelte';

  interface Props {
    row: ChartRow;
    x: Axis;
    href?: string;
    /** The reader's own number. */
    mine: number | null;
  }
  const { row, x, href, mine }: Props = $props();

  const span = (from: number, to: number) =>
    `left:${percent(x.at(from))};width:${percent(x.at(to) - x.at(from))}`;
</script>

<li>
  <span class="label">
    {#if href}<a {href} data-sveltekit-noscroll>{row.label}</a>{:else}{row.label}{/if}
    <small>{row.note}</small>
  </span>
  <div class="track" aria-hidden="true">
    {#each x.ticks as tick (tick)}<i class="grid" style:left={percent(x.at(tick))}></i>{/each}
    <i class={['range', { crowd: row.boxed }]} style={span(...row.range)}></i>
    {#if row.boxed}
      <i class="box" style={span(row.spread.p25, row.spread.p75)}></i>
      <i class="median" style:left={percent(x.at(row.spread.median))}></i>
    {/if}
    {#each row.marks as { value, kind, tip }, index (index)}
      <i class="mark" title={tip} style:left={percent(x.at(value))}><Glyph {kind} /></i>
    {/each}
    {#if mine}<i class="mine" style:left={percent(x.at(mine))}></i>{/if}
  </div>
  <span class="value">
    {row.text}
    {#if row.versus}<small>{row.versus}</small>{/if}
  </span>
</li>

<style>
  li {
    display: grid;
    grid-template: var(--row-template);
    align-items: center;
    column-gap: 1rem;
    border-top: 1px solid var(--rule);
    line-height: 1.15;
  }
  .label {
    grid-area: label;
    overflow-wrap: anywhere;
  }
  .value {
    grid-area: value;
    font-weight: var(--value-weight, 400);
    text-align: right;
  }
  small {
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 400;
    white-space: nowrap;
  }
  a {
    display: inline-block;
    padding-block: 0.25rem;
    color: inherit;
    text-decoration-color: var(--rule);
  }
  a:hover {
    text-decoration-color: inherit;
  }
  .track {
    position: relative;
    grid-area: track;
    align-self: stretch;
    min-height: 1.5rem;
  }
  i {
    position: absolute;
    top: 50%;
    transform: translateY(-50%);
  }
  .grid,
  .mine {
    height: 100%;
    border-left: 1px solid color-mix(in srgb, var(--neutral) 22%, transparent);
  }
  .mine {
    margin-left: -0.75px;
    border-left: 1.5px solid var(--ink);
  }
  .range {
    height: 1px;
    background: var(--neutral);
  }
  .crowd {
    height: 2px;
    background: var(--crossing);
  }
  .box {
    height: 0.95rem;
    border-radius: 3px;
    background: color-mix(in srgb, var(--crossing) 38%, var(--surface));
  }
  .median {
    width: 3px;
    height: 1.25rem;
    margin-left: -1.5px;
    border-radius: 1px;
    background: var(--crossing-text);
  }
  .mark {
    display: flex;
    margin-left: -7px;
  }
  @media (width >= 44rem) {
    li {
      border: 0;
    }
    li:hover {
      background: color-mix(in srgb, var(--sunken) 60%, transparent);
    }
    .track {
      min-height: 1.7rem;
    }
    .value small {
      display: block;
      padding-bottom: 0.3rem;
      white-space: normal;
    }
  }
</style>
