<!-- The inside of one part of the bar. -->
<script lang="ts">
  import { conceptOf, mitigatedShare, type Part } from '$lib/analysis/breakdown.ts';
  import { partSteps } from '$lib/analysis/breakdown-steps.ts';
  import { formatCost, formatCycles, type TimeUnit } from '$lib/analysis/units.ts';
  import Stack from '$lib/charts/Stack.svelte';
  import type { PublishedSource } from '$lib/result/published-schema.ts';
  import type { Result } from '$lib/result/schema.ts';
  import BasisTag from './BasisTag.svelte';
  import Cite from './Cite.svelte';

  interface Props {
    part: Part;
    result: Result;
    off?: Result | null;
    published: PublishedSource[];
    unit: TimeUnit;
  }
  const { part, result, off, published, unit }: Props = $props();

  const { steps, restCycles } = $derived(partSteps(part, result, published));
  const say = (cycles: number): string => formatCost((cycles / part.cycles) * part[unit], unit);
</script>

<ul>
  {#each steps as { name, isMitigation, cost }, index (index)}
    <li>
      <span>
        {#if isMitigation}<b data-tone="mitigation">{name}</b>{:else}{name}{/if}
        {#if cost}<BasisTag basis={cost.basis} />{/if}
        {#if cost?.source}<Cite source={cost.source} />{/if}
      </span>
      {#if cost}
        <!-- Another machine's cycles are never turned into this one's nanoseconds. -->
        <span class="number">
          {cost.source ? formatCycles(cost.cycles) : `≥ ${say(cost.cycles)}`}
        </span>
        <Stack
          height="0.45rem"
          max={Math.max(part.cycles, cost.cycles)}
          segments={[
            {
              value: cost.cycles,
              tone: isMitigation ? 'mitigation' : conceptOf(part),
              hatched: true
            }
          ]}
        />
      {:else}
        <span class="number muted">not timed</span>
      {/if}
    </li>
  {/each}
  <li>
    {#if !part.cycles}
      <span class="muted">Steps are timed in cycles, which cannot be counted on this core.</span>
    {:else if restCycles >= 0}
      <span>Not attributed to any one step</span>
      <span class="number">{say(restCycles)}</span>
      <Stack
        height="0.45rem"
        max={part.cycles}
        segments={[{ value: restCycles, tone: 'neutral', hatched: true }]}
      />
    {:else}
      <span class="muted">
        Timed apart, these steps exceed the part: in a real call they overlap.
      </span>
    {/if}
  </li>
  {#if off}
    <li>
      <b data-tone="mitigation">Gone with mitigations off</b>
      <span class="number">{formatCost(part[unit] * mitigatedShare(part, result, off), unit)}</span>
    </li>
  {/if}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.45rem;
    margin: 0.2rem 0 0.8rem 1.1rem;
    padding: 0.7rem 0.9rem;
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--sunken) 55%, var(--surface));
  }
  li {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 0.15rem 1rem;
  }
  li > :global(.stack) {
    grid-column: 1 / -1;
  }
</style>
