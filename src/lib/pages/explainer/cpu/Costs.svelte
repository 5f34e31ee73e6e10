<!-- The first screen's bars again, with this step's part of each picked out. -->
<script lang="ts">
  import { max, sum } from 'd3-array';
  import Stack from '$lib/charts/Stack.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { CAUSE_TONES } from '$lib/figures/breakdown/bars.ts';
  import type { CpuStepId } from '$lib/figures/cpu-steps.ts';
  import { isPartOf, type CostRow } from './costs.ts';

  const { step, heading, rows }: { step: CpuStepId; heading: string; rows: CostRow[] } = $props();

  const longest = $derived(max(rows, ({ parts }) => sum(parts, ({ ns }) => ns)) ?? 1);
</script>

<p>{heading} <BasisTag basis="estimated" /></p>
<ul class="plain">
  {#each rows as { label, parts, text }, at (at)}
    {const segments = $derived(
      parts.map((part) => {
        const isOwn = isPartOf(step, part);
        return {
          value: part.ns,
          tone: isOwn ? CAUSE_TONES[part.kind] : 'neutral',
          dimmed: !isOwn
        } as const;
      })
    )}
    <li class={{ muted: segments.every(({ dimmed }) => dimmed) }}>
      <span>{label}</span>
      <Stack {segments} max={longest} height="0.6rem" />
      <span class="number">{text}</span>
    </li>
  {/each}
</ul>

<style>
  p {
    margin: 0 0 0.2rem;
    font-size: var(--text-xs);
    font-weight: 650;
  }
  ul {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr minmax(3.2rem, auto);
    column-gap: 0.6rem;
    font-size: var(--text-xs);
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
  }
</style>
