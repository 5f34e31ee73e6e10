<!-- A working set as a call leaves it, with as many entries lost as this machine loses. -->
<script lang="ts">
  import { formatCycles, formatNumber, formatShare } from '$lib/domain/text/units.ts';
  import { wipes } from '$lib/domain/cost/wipes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { STRUCTURES, wipeSweepIds } from '$lib/domain/result/wipe-structures.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between, oneOf } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slider from '$lib/ui/Slider.svelte';
  import { evictions, evictionTitle, slotsOf } from './eviction.ts';

  const { run }: { run: Run } = $props();

  const SHOWN = ['l1_data', 'l1_tlb'] as const;
  drawnFrom(SHOWN.flatMap(wipeSweepIds));
  const wanted = control('eviction.of', oneOf(SHOWN));
  const step = control('eviction.size', between(0, 9, null));

  const offered = $derived(wipes(run.result).filter(({ name }) => SHOWN.some((id) => id === name)));
  const wipe = $derived(offered.find(({ name }) => name === wanted.value) ?? offered[0]);
  const sets = $derived(wipe ? evictions(wipe) : []);
  const index = $derived(Math.min(Math.round(step.value ?? Infinity), sets.length - 1));
  const set = $derived(sets[index]);
  const largest = $derived(sets.at(-1)?.size ?? 0);
</script>

{#if wipe}
  {const { entries } = $derived(STRUCTURES[wipe.name])}
  <Figure
    name="eviction"
    title={evictionTitle(wipe)}
    table={{
      columns: ['Working set', 'Lost to one call', 'Fetching them again'],
      rows: sets.map(({ size, share, cycles }) => [
        `${size} ${entries}`,
        formatShare(share),
        formatCycles(cycles)
      ])
    }}
  >
    {#snippet controls()}
      <Segmented
        label="Structure"
        options={offered.map(({ name, label }) => ({ value: name, label }))}
        value={wipe.name}
        onchange={(name) => (wanted.value = name === 'l1_tlb' ? name : 'l1_data')}
      />
      {#if set}
        <Slider
          label="Your working set"
          text="{set.size} {entries}"
          max={sets.length - 1}
          value={index}
          oninput={(at) => (step.value = at)}
        />
      {/if}
    {/snippet}
    {#if set}
      <div class="halves">
        <div class="slots" role="img" aria-label="{set.lost} of {set.size} {entries} are lost">
          {#each slotsOf(set, largest) as tone, slot (slot)}<i data-tone={tone}></i>{/each}
        </div>
        <Readouts
          items={[
            { value: formatNumber(set.size - set.lost), label: 'still there', tone: 'code' },
            { value: formatNumber(set.lost), label: 'lost to the call', tone: 'after' },
            { value: formatNumber(set.cycles), label: 'cycles to fetch them again' }
          ]}
        />
      </div>
    {:else}
      <p class="muted">Even displacing it on purpose made too little difference to measure.</p>
    {/if}
    {#snippet caption()}
      <RunSource {run} basis="derived" /> How many are lost comes from timings. Which ones is our own
      arrangement.
    {/snippet}
  </Figure>
{/if}

<style>
  .halves {
    display: grid;
    gap: 0 2rem;
  }
  @media (width >= 46rem) {
    .halves {
      grid-template-columns: 1.3fr 1fr;
      align-items: center;
    }
  }
  .slots {
    display: grid;
    grid-template-columns: repeat(16, 1fr);
    gap: 4px;
  }
  i {
    aspect-ratio: 1;
    border-radius: 18%;
    background: var(--tone, var(--sunken));
    transition: 0.3s;
  }
  i[data-tone='after'] {
    border-radius: 50%;
    background: transparent;
    box-shadow: inset 0 0 0 3px var(--tone);
  }
</style>
