<!-- The range, box and dots of one row of a Strip. -->
<script lang="ts">
  import { getAxes, percent } from './axes.ts';
  import Glyph from './Glyph.svelte';
  import { pileUp } from './place.ts';
  import type { StripRow } from './types.ts';

  const { row, piled }: { row: StripRow; piled: boolean } = $props();
  const axes = getAxes();

  const LEVEL_PX = 11;
  const { range, box, tone = 'neutral' } = $derived(row);
  const dots = $derived((piled ? row.dots?.toSorted((a, b) => a.value - b.value) : row.dots) ?? []);
  const positions = $derived(dots.map(({ value }) => axes.x.at(value)));
  const levels = $derived(piled ? pileUp(positions, 2.6) : []);
  const top = $derived(Math.max(0, ...levels));
  const span = (from: number, to: number) =>
    `left:${percent(axes.x.at(from))};right:${percent(100 - axes.x.at(to))}`;
</script>

<div data-tone={tone} style:height="{top * LEVEL_PX + 26}px" aria-hidden="true">
  {#if range}<i class="range" style={span(...range)}></i>{/if}
  {#if box}<i class="box" style={span(...box)}></i>{/if}
  {#each dots as { shape, tone, tip }, index (index)}
    <i
      class="dot"
      title={tip}
      style:left={percent(positions[index] ?? 0)}
      style:margin-top={top ? `${(top / 2 - (levels[index] ?? 0)) * LEVEL_PX}px` : undefined}
    >
      <Glyph {shape} {tone} />
    </i>
  {/each}
</div>

<style>
  div {
    position: relative;
    grid-area: track;
  }
  i {
    position: absolute;
    top: 50%;
    translate: 0 -50%;
  }
  .range {
    height: 2px;
    background: var(--tone);
  }
  [data-tone='neutral'] > .range {
    height: 1px;
  }
  .box {
    height: 0.95rem;
    border-radius: 3px;
    background: color-mix(in srgb, var(--tone) 38%, var(--surface));
  }
  .dot {
    display: flex;
    margin-left: -7px;
  }
</style>
