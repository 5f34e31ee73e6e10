<!-- The inside of one part of the bar. -->
<script lang="ts">
  import { conceptOf, mitigatedShare, type Part } from '$lib/domain/cost/breakdown.ts';
  import { partSteps, sampledShareOf, type Evidence } from '$lib/domain/cost/breakdown-steps.ts';
  import { formatCost, formatCycles, formatShare, type TimeUnit } from '$lib/domain/text/units.ts';
  import Stack from '$lib/charts/Stack.svelte';
  import type { Result } from '$lib/domain/result/schema.ts';
  import BasisTag from '../BasisTag.svelte';
  import Cite from '../Cite.svelte';

  interface Props {
    part: Part;
    result: Result;
    off?: Result | null;
    evidence: Evidence;
    unit: TimeUnit;
  }
  const { part, result, off, evidence, unit }: Props = $props();

  const { steps, restCycles } = $derived(partSteps(part, result, evidence));
  const witness = $derived(sampledShareOf(part, result));
  const say = (cycles: number): string => formatCost(cycles * (part[unit] / part.cycles), unit);
</script>

<ul>
  {#each steps as { name, kind, cost, counted, remark }, index (index)}
    <li>
      <span>
        {#if kind === 'mitigation'}<b data-tone="mitigation">{name}</b>
        {:else if kind === 'function'}<code>{name}</code>
        {:else}{name}{/if}
        {#if cost}<BasisTag basis={cost.basis} />{/if}
        {#if cost?.source}<Cite source={cost.source} />{/if}
      </span>
      {#if !cost}
        <span class="number muted">not timed</span>
      {:else if cost.cycles <= part.cycles}
        <!-- Another machine's cycles are never turned into this one's nanoseconds. -->
        <span class={['number', { muted: !counted }]}>
          {cost.basis === 'replayed' ? '≥' : ''}
          {cost.source ? formatCycles(cost.cycles) : say(cost.cycles)}
        </span>
      {/if}
      {#if cost && counted}
        <Stack
          height="0.45rem"
          max={part.cycles}
          segments={[
            {
              value: cost.cycles,
              tone: kind === 'mitigation' ? 'mitigation' : conceptOf(part),
              hatched: cost.basis === 'published'
            }
          ]}
        />
      {/if}
      {#if remark}<small class="muted">{remark}</small>{/if}
    </li>
  {/each}
  <li>
    {#if part.cycles}
      <span>Not attributed to any one step</span>
      <span class="number">{say(restCycles)}</span>
      <Stack
        height="0.45rem"
        max={part.cycles}
        segments={[{ value: restCycles, tone: 'neutral', hatched: true }]}
      />
    {:else}
      <span class="muted">Steps are timed in cycles, which cannot be counted on this core.</span>
    {/if}
  </li>
  {#if witness !== null}
    <li>
      <span>A second witness: the profiler’s share <BasisTag basis="sampled" /></span>
      <span class="number">{formatShare(witness)} of the call</span>
    </li>
  {/if}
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
  code {
    overflow-wrap: anywhere;
  }
  small,
  li > :global(.stack) {
    grid-column: 1 / -1;
  }
</style>
