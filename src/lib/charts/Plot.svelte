<!-- Two axes around an area in which marks place themselves by percentage. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { percent } from './axes.ts';
  import type { Axis } from './types.ts';

  interface Props {
    x: Axis;
    y: Axis;
    /** What the picture shows, for those who cannot see it. */
    label: string;
    height?: string;
    /** Called with the x under a press or drag. Offer a Slider too, for the keyboard. */
    onpick?: (x: number) => void;
    children: Snippet;
  }
  const { x, y, label, height = 'clamp(13rem, 34vw, 18rem)', onpick, children }: Props = $props();

  function pick(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (!onpick || !event.buttons) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    onpick(x.valueAt(Math.max(0, Math.min(100, ((event.clientX - left) / width) * 100))));
  }
</script>

<div class="plot" role="img" aria-label={label}>
  {#if y.label}<div class="y-label">{y.label}</div>{/if}
  <div
    class={['area', { draggable: onpick }]}
    style:height
    role="presentation"
    onpointerdown={pick}
    onpointermove={pick}
  >
    {#each y.ticks as tick (tick)}
      <div class="y-tick" style:bottom={percent(y.at(tick))}><span>{y.format(tick)}</span></div>
    {/each}
    {#each x.ticks as tick (tick)}
      <div class="x-tick" style:left={percent(x.at(tick))}><span>{x.format(tick)}</span></div>
    {/each}
    {@render children()}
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
    margin: 0.9rem var(--plot-right) 1.7rem var(--plot-left);
    border-bottom: 1px solid var(--neutral);
  }
  .draggable {
    cursor: ew-resize;
    touch-action: pan-y;
  }
  .y-tick {
    position: absolute;
    inset-inline: 0;
    margin-bottom: -1px;
    border-top: 1px solid color-mix(in srgb, var(--neutral) 25%, transparent);
  }
  .x-tick {
    position: absolute;
    top: 100%;
    height: 5px;
    border-left: 1px solid var(--neutral);
  }
  span {
    position: absolute;
    white-space: nowrap;
  }
  .y-tick span {
    right: calc(100% + 0.45rem);
    transform: translateY(-55%);
  }
  .x-tick span {
    top: 6px;
    transform: translateX(-50%);
  }
  .x-label {
    text-align: right;
  }
</style>
