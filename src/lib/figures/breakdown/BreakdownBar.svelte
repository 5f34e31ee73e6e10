<!-- The stacked bar of one call, with each part named above it where there is room. -->
<script lang="ts">
  import { breakdown, conceptOf, type Stage } from '$lib/domain/cost/breakdown.ts';
  import Stack from '$lib/charts/Stack.svelte';
  import { mainUnit } from '$lib/domain/result/cycles.ts';
  import type { Result } from '$lib/domain/result/schema.ts';
  import { partSegments } from './breakdown-findings.ts';

  interface Props {
    result: Result;
    off?: Result | null;
    /** After-effects, in the run's main unit, drawn past the bar's end. */
    after?: number;
    height?: string;
  }
  const { result, off, after = 0, height = '2.75rem' }: Props = $props();

  const SHORT_NAMES: Record<Stage, string> = {
    'way-in': 'way in',
    handler: 'handler',
    'way-out': 'way out',
    back: 'libc'
  };
  const unit = $derived(mainUnit(result));
  const parts = $derived(breakdown(result));
</script>

<div class="bar" role="img" aria-label="One call: {parts.map(({ name }) => name).join('; ')}">
  {#each parts as part (part.name)}
    <div class="part" style:flex="{part[unit].toFixed(1)} 0 0" data-tone={conceptOf(part)}>
      <span>{part.stages.map((stage) => SHORT_NAMES[stage]).join(' + ')}</span>
      <Stack {height} max={part[unit]} segments={partSegments(part, result, off)} />
    </div>
  {/each}
  {#if after > 0}
    <div class="part after" style:flex="{after.toFixed(1)} 0 0" data-tone="after">
      <span>later</span>
      <Stack {height} max={after} segments={[{ value: after, tone: 'after' }]} />
    </div>
  {/if}
</div>

<style>
  .bar {
    display: flex;
    gap: 2px;
  }
  .part {
    container-type: inline-size;
    min-width: 2px;
    transition: flex-grow 0.25s;
  }
  .after {
    margin-left: 6px;
  }
  span {
    display: block;
    overflow: hidden;
    color: var(--tone-text);
    font: 650 var(--text-xs) / 1.6 var(--sans);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  @container (width < 2.8rem) {
    span {
      visibility: hidden;
    }
  }
</style>
