<!-- The ticks of one axis, around the box that it is put in. -->
<script lang="ts">
  import { getAxes, percent } from './axes.ts';

  /** `grid` runs each tick's line across the whole box. */
  const { of, grid = false }: { of: 'x' | 'y'; grid?: boolean } = $props();
  const axes = getAxes();
  const { ticks, at, format } = $derived(axes[of]);
</script>

{#each ticks as tick (tick)}
  <div class={[of, { grid }]} style="{of === 'x' ? 'left' : 'bottom'}:{percent(at(tick))}">
    <span>{format(tick)}</span>
  </div>
{/each}

<style>
  div,
  span {
    position: absolute;
    border: 0 solid var(--neutral);
    color: var(--muted);
    font-size: var(--text-xs);
    white-space: nowrap;
  }
  .x {
    inset-block: 100% -5px;
    border-left-width: 1px;
  }
  .y {
    inset-inline: 0;
    margin-bottom: -1px;
    border-top-width: 1px;
  }
  .grid {
    border-color: color-mix(in srgb, var(--neutral) 25%, transparent);
  }
  .x.grid {
    top: 0;
  }
  .x span {
    top: 100%;
    transform: translateX(-50%);
  }
  .y span {
    right: calc(100% + 0.45rem);
    transform: translateY(-55%);
  }
</style>
