<script lang="ts">
  import { getAxes } from './axes.ts';
  import type { Series } from './types.ts';

  const { points, tone, thin, dots = false }: Series = $props();
  const axes = getAxes();

  const places = $derived(
    points.map(({ x, y }) => `${axes.x.at(x).toFixed(1)} ${(100 - axes.y.at(y)).toFixed(1)}`)
  );
</script>

<svg viewBox="0 0 100 100" preserveAspectRatio="none" data-tone={tone}>
  {#if places.length}<path class={{ thin }} d="M{places.join('L')}" />{/if}
  <!-- A line of no length with round ends is a dot, so one element draws them all. -->
  {#if dots}<path class="dots" d={places.map((place) => `M${place}L${place}`).join('')} />{/if}
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  path {
    fill: none;
    stroke: var(--tone);
    stroke-width: 2.5;
    stroke-linecap: round;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .thin {
    stroke-width: 1.5;
  }
  .dots {
    stroke-width: 6;
  }
</style>
