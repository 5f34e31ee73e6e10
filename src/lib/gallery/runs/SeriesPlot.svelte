<!-- Several lines on one pair of axes, each named at its end. -->
<script lang="ts">
  import { percent } from '$lib/charts/axes.ts';
  import Line from '$lib/charts/Line.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import type { Axis, Point } from '$lib/charts/types.ts';
  import { seriesColour, spreadApart } from './series.ts';

  interface Props {
    x: Axis;
    y: Axis;
    label: string;
    /** A series without points keeps its colour's place. */
    series: { name: string; points: Point[] }[];
    /** For the names, past the plot's own margin. */
    room?: string;
  }
  const { x, y, label, series, room = '0' }: Props = $props();

  const drawn = $derived(
    series
      .map((each, index) => ({ ...each, colour: seriesColour(index) }))
      .filter(({ points }) => points.length > 0)
  );
  const heights = $derived(
    spreadApart(
      drawn.map(({ points }) => y.at(points.at(-1)?.y ?? 0)),
      drawn.some(({ name }) => name.includes(' ')) ? 14 : 7
    )
  );
</script>

<div style:margin-right={room}>
  <Plot {x} {y} {label}>
    {#each drawn as { name, points, colour }, index (index)}
      <div style:--neutral={colour}><Line {x} {y} {points} tone="neutral" /></div>
      <b
        style:bottom={percent(heights[index] ?? 0)}
        style:color={colour}
        style:width="calc({room === '0' ? '0px' : room} + 1.25rem)"
      >
        {name}
      </b>
    {/each}
  </Plot>
</div>

<style>
  b {
    position: absolute;
    left: 100%;
    padding-left: 0.4rem;
    font-weight: 650;
    line-height: 1;
    transform: translateY(50%);
  }
</style>
