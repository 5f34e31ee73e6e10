<!-- Lines and marks on two axes. Children find the axes with getAxes(). -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import type { Snippet } from 'svelte';
  import { setAxes } from './axes.ts';
  import Ticks from './Axis.svelte';
  import Label from './Label.svelte';
  import Line from './Line.svelte';
  import Mark from './Mark.svelte';
  import { placeLabels } from './place.ts';
  import Rule from './Rule.svelte';
  import type { Axis, PlotMark, Point, Series } from './types.ts';

  interface Props {
    x: Axis;
    y: Axis;
    /** What the picture shows, for those who cannot see it. */
    label: string;
    lines?: Series[];
    marks?: PlotMark[];
    /** The x of an upright line. */
    rule?: number;
    height?: string;
    /** Called with the x under a press or drag. Offer a Slider too, for the keyboard. */
    onpick?: (x: number) => void;
    children?: Snippet;
  }
  const props: Props = $props();
  const { x, y, label, lines = [], marks = [], rule, height, onpick, children } = $derived(props);
  // prettier-ignore
  setAxes({ get x() { return x; }, get y() { return y; } });

  const position = (point: Point): Point => ({ x: x.at(point.x), y: y.at(point.y) });
  const paths = $derived(lines.map(({ points }) => points.map(position)));
  // The lines' names are placed first, so that they stay still while a mark moves.
  const labels = $derived(
    [
      ...lines.map(({ name, tone }, at) => ({ text: name, tone, beside: namePoints(paths[at]) })),
      ...marks.map(({ text, tone, at }) => ({ text, tone, beside: [position(at)] }))
    ].flatMap(({ text, ...rest }) => (text ? [{ text, ...rest }] : []))
  );
  const places = $derived(placeLabels(labels, paths));

  /** A dozen or so of a line's points, from its end backwards. */
  const namePoints = (path: Point[] = []): Point[] =>
    path.toReversed().filter((_, at) => at % Math.ceil(path.length / 14) === 0);

  function pick(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (!onpick || !event.buttons) return;
    const { left, right } = event.currentTarget.getBoundingClientRect();
    const across = scaleLinear([left, right], [0, 100]).clamp(true);
    onpick(x.valueAt(across(event.clientX)));
  }
</script>

<div class="plot" role="img" aria-label={label}>
  {#if y.label}<div>{y.label}</div>{/if}
  <div
    class={['area', { draggable: onpick }]}
    style:--height={height}
    role="presentation"
    onpointerdown={pick}
    onpointermove={pick}
  >
    <Ticks of="y" grid />
    <Ticks of="x" />
    {#if rule !== undefined}<Rule at={rule} />{/if}
    {#each lines as line, index (index)}<Line {...line} />{/each}
    {@render children?.()}
    {#each marks as mark, index (index)}<Mark {...mark} />{/each}
    {#each labels as { text, tone }, index (index)}
      {#if places[index]}<Label {text} {tone} {...places[index]} />{/if}
    {/each}
  </div>
  {#if x.label}<div class="x-label">{x.label}</div>{/if}
</div>

<style>
  .plot {
    color: var(--muted);
    font-size: var(--text-xs);
    user-select: none;
  }
  .area {
    position: relative;
    height: var(--plot-height, var(--height, clamp(13rem, 34vw, 18rem)));
    margin: 1.2rem var(--plot-right) 1.7rem var(--plot-left);
    border-bottom: 1px solid var(--neutral);
  }
  .draggable {
    cursor: ew-resize;
    touch-action: pan-y;
  }
  .x-label {
    text-align: right;
  }
</style>
