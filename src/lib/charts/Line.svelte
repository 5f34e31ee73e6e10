<script lang="ts">
  import { line } from 'd3-shape';
  import type { Axis, Point, Tone } from './types.ts';

  interface Props {
    x: Axis;
    y: Axis;
    points: Point[];
    tone: Tone;
    /** For what was not measured, such as a fit. */
    dashed?: boolean;
    thin?: boolean;
  }
  const { x, y, points, tone, dashed = false, thin = false }: Props = $props();

  const path = $derived(
    line<Point>(
      (point) => x.at(point.x),
      (point) => 100 - y.at(point.y)
    ).digits(2)(points)
  );
</script>

<svg viewBox="0 0 100 100" preserveAspectRatio="none" data-tone={tone}>
  <path d={path} stroke-width={thin ? 1.5 : 2.5} stroke-dasharray={dashed ? '4 5' : undefined} />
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
    stroke-linecap: round;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
</style>
