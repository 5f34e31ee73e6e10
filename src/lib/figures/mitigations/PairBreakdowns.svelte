<script lang="ts">
  import { breakdown, conceptOf } from '$lib/domain/cost/breakdown.ts';
  import { formatCost, formatNumber } from '$lib/domain/text/units.ts';
  import Stack from '$lib/charts/Stack.svelte';
  import { mainUnit } from '$lib/domain/result/cycles.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Result } from '$lib/domain/result/schema.ts';

  const { on, off }: { on: Result; off: Result } = $props();

  const unit = $derived(mainUnit(on));
  const sides = $derived(
    Object.entries({ Off: off, On: on }).map(([label, result]) => ({
      label,
      cost: headlineOf(result)[unit],
      parts: breakdown(result).map((part) => ({ ...part, tone: conceptOf(part) }))
    }))
  );
  const max = $derived(Math.max(...sides.map(({ cost }) => cost)));
</script>

<div class="sides">
  {#each sides as { label, cost, parts } (label)}
    <div>
      <p><b>{label}:</b> {formatCost(cost, unit)}</p>
      <Stack {max} segments={parts.map((part) => ({ value: part[unit], tone: part.tone }))} />
      <ul>
        {#each parts as part (part.name)}
          <li><b data-tone={part.tone}>{part.name}</b> {formatNumber(part[unit])}</li>
        {/each}
      </ul>
    </div>
  {/each}
</div>

<style>
  .sides {
    display: grid;
    gap: 0.8rem;
  }
  p {
    margin: 0 0 0.2rem;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1rem;
    margin: 0.25rem 0 0;
    padding: 0;
    font-size: var(--text-xs);
    list-style: none;
  }
</style>
