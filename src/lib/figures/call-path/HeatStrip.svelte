<!-- Where the chosen machine spent its time, over the instructions that it was spent on. -->
<script lang="ts">
  import { formatShare } from '$lib/domain/text/units.ts';
  import { percent } from '$lib/charts/axes.ts';
  import { heatOutline, type Heat } from './heat.ts';

  const { heat }: { heat: Heat } = $props();

  const NAMES = ['of the time', 'in between', 'on the way out'];

  const span = $derived(heat.density.length);
  const { peak, d } = $derived(heatOutline(heat));
</script>

<div class="heat">
  <svg viewBox="0 0 {span} 1" preserveAspectRatio="none" aria-hidden="true"><path {d} /></svg>
  {#each heat.stretches as { from, to, share, late }, place (from)}
    <div
      style:left={percent((100 * from) / span)}
      style:width={percent((100 * (to - from)) / span)}
    >
      <span><b>{formatShare(share)}</b> {NAMES[place]}</span>
      {#if late}
        <i class="hatched" style:height="{(1.4 * share) / (to - from) / peak}rem"></i>
      {/if}
    </div>
  {/each}
</div>

<style>
  .heat {
    --tone: var(--muted);
    position: relative;
    height: 2.6rem;
    margin-bottom: 0.2rem;
    font-size: var(--text-xs);
  }
  .heat div {
    position: absolute;
    display: flex;
    justify-content: center;
    height: 100%;
    white-space: nowrap;
  }
  /* On a phone the last label is wider than its stretch. */
  .heat div:last-child {
    direction: rtl;
    justify-content: safe center;
  }
  span {
    direction: ltr;
  }
  svg,
  i {
    position: absolute;
    bottom: 0;
    left: 0;
    width: 100%;
  }
  svg {
    height: 1.4rem;
    fill: var(--muted);
  }
</style>
