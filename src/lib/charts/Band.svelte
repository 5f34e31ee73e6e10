<!-- The range of an estimated line in a Plot. What runs past the top is cut off. -->
<script lang="ts">
  import { getAxes } from './axes.ts';
  import type { Point, Tone } from './types.ts';

  const { low, high, tone }: { low: Point[]; high: Point[]; tone: Tone } = $props();
  const axes = getAxes();

  const place = ({ x, y }: Point) =>
    `${axes.x.at(x).toFixed(1)} ${Math.max(0, 100 - axes.y.at(y)).toFixed(1)}`;
</script>

<svg viewBox="0 0 100 100" preserveAspectRatio="none" data-tone={tone}>
  <path d="M{[...low, ...high.toReversed()].map(place).join('L')}Z" />
</svg>

<style>
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: var(--tone);
    fill-opacity: 0.16;
  }
</style>
