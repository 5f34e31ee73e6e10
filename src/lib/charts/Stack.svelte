<!-- Segments laid end to end, on a scale where `max` fills the width. -->
<script lang="ts">
  import { percent, percentOf } from './axes.ts';
  import type { Segment } from './types.ts';

  interface Props {
    segments: Segment[];
    max: number;
    height?: string;
  }
  const { segments, max, height = '1.1rem' }: Props = $props();
  const at = $derived(percentOf(max));
</script>

<div class="stack" style:height>
  {#each segments as { value, tone, hatched, hollow, dimmed }, index (index)}
    {#if value > 0}
      <i data-tone={tone} class={{ hatched, hollow, dimmed }} style:width={percent(at(value))}></i>
    {/if}
  {/each}
</div>

<style>
  .stack {
    display: flex;
  }
  i {
    min-width: 2px;
    border-radius: 2px;
    background: var(--tone);
    transition:
      width 0.25s,
      opacity 0.25s;
  }
  /* The gap is cut from the segment, so that a bar of many is no longer than a bar of one. */
  i + i {
    clip-path: inset(0 0 0 1px round 2px);
  }
  .dimmed {
    opacity: 0.22;
  }
</style>
