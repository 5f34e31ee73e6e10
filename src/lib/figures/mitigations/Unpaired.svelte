<!-- A machine with no pair: what is active, and the least that it costs. Never an estimated "off". -->
<script lang="ts">
  import { mitigationState } from '$lib/analysis/mitigations-state.ts';
  import {
    activeMitigations,
    replayedCost,
    syscallMitigations
  } from '$lib/analysis/mitigations.ts';
  import { formatCycles, formatNumber } from '$lib/analysis/units.ts';
  import Stack from '$lib/charts/Stack.svelte';
  import { headlineOf } from '$lib/result/headline.ts';
  import type { Result } from '$lib/result/schema.ts';
  import { link } from '$lib/ui/links.ts';
  import { lowerBoundCycles } from './findings.ts';

  const { result }: { result: Result } = $props();

  const standing = $derived(mitigationState(result.machine));
  const onThePath = $derived(syscallMitigations(result.machine));
  const active = $derived([
    ...onThePath,
    ...activeMitigations(result.machine).filter(({ where }) => where.length === 0)
  ]);
  const least = $derived(lowerBoundCycles(result));
  const total = $derived(headlineOf(result).cycles);
</script>

<div class="unpaired">
  {#if least}
    <div>
      <Stack
        height="1.75rem"
        max={total}
        segments={[
          { value: least, tone: 'mitigation', hatched: true },
          { value: total - least, tone: 'neutral', dimmed: true }
        ]}
      />
      <p class="ends">
        <b data-tone="mitigation">at least {formatNumber(least)}</b>
        <span class="muted">of the call’s {formatCycles(total)}</span>
      </p>
    </div>
  {/if}
  {#if active.length}
    <dl>
      {#each active as mitigation (mitigation.id)}
        {const cost = $derived(least ? replayedCost(mitigation, result) : null)}
        <div>
          <dt><b data-tone="mitigation">{mitigation.name}</b></dt>
          <dd>
            {mitigation.does}
            {#if cost && cost.cycles >= 1}
              <span class="muted">At least {formatCycles(cost.cycles)}.</span>
            {/if}
          </dd>
        </div>
      {/each}
    </dl>
  {/if}
  <p class="muted">
    {#if standing === 'off'}
      A run with the default settings would show their price.
      <a href={link('/reboot/')}>Measure the other half</a>.
    {:else if standing === 'unknown'}
      Unknown is not off, so this run cannot be half of a pair.
    {:else if active.length}
      The whole price can only be measured, by a run with them off.
      <a href={link('/reboot/')}>Measure the other half</a>.
    {:else}
      That is not the same as off: a CPU that is not affected needs no defence.
    {/if}
  </p>
</div>

<style>
  .unpaired,
  dl {
    display: grid;
    gap: 0.8rem;
  }
  p,
  dl,
  dd {
    margin: 0;
  }
  dl {
    gap: 0.4rem;
  }
  .ends {
    display: flex;
    justify-content: space-between;
    margin-top: 0.3rem;
  }
  @media (width >= 40rem) {
    dl div {
      display: grid;
      grid-template-columns: min(14.5rem, 32%) 1fr;
      gap: 0.9rem;
    }
    dt {
      text-align: right;
    }
  }
</style>
