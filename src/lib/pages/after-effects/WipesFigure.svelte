<!-- What a call does to each structure, beside the three timings behind the chosen one. -->
<script lang="ts">
  import { formatNumber } from '$lib/domain/text/units.ts';
  import { wipes } from '$lib/domain/cost/wipes.ts';
  import { linearAxis, logAxis } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import type { Series } from '$lib/charts/types.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { STRUCTURE_IDS, STRUCTURES } from '$lib/domain/result/wipe-structures.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { oneOf } from '$lib/ui/codec.ts';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { cyclesAnEntry, EFFECTS, mostHarmed, refillText, wipesTitle } from './findings.ts';
  import StructureRows from './StructureRows.svelte';

  const { run: chosenRun }: { run: Run } = $props();
  const drawn = runWith(() => chosenRun, 'wipe_l1_data_warm');
  const { run } = $derived(drawn);

  const wanted = control('after-effects.of', oneOf(['', ...STRUCTURE_IDS]));

  const all = $derived(wipes(run.result));
  const chosen = $derived(all.find(({ name }) => name === wanted.value) ?? mostHarmed(all));
</script>

{#if chosen}
  {const lines: Series[] = $derived([
    { name: 'displaced', points: cyclesAnEntry(chosen, 'cold'), tone: 'neutral' },
    { name: 'warm', points: cyclesAnEntry(chosen, 'warm'), tone: 'code' },
    {
      name: 'after a call',
      points: cyclesAnEntry(chosen, 'call'),
      tone: 'after',
      thin: true,
      dots: true
    }
  ])}
  {const points = $derived(lines.flatMap((line) => line.points))}
  {const sizes = $derived(points.map(({ x }) => x))}
  {const { entry, entries } = $derived(STRUCTURES[chosen.name])}
  <Figure
    name="after-effects"
    title={wipesTitle(all, cpuOf(run))}
    table={{
      columns: ['Structure', 'Effect', 'Refill', 'Entries', 'Warm', 'After a call', 'Displaced'],
      rows: all.flatMap((wipe) =>
        wipe.points.map(({ size, warm, call, cold }) => [
          wipe.label,
          EFFECTS[wipe.effect],
          refillText(wipe),
          ...[size, warm, call, cold].map(formatNumber)
        ])
      )
    }}
  >
    <div class="halves">
      <StructureRows wipes={all} chosen={chosen.name} onchoose={(name) => (wanted.value = name)} />
      {#if new Set(sizes).size > 1}
        <Plot
          x={logAxis(Math.min(...sizes), Math.max(...sizes), {
            base: 2,
            format: formatNumber,
            label: `${entries} in the working set`
          })}
          y={linearAxis(1.15 * Math.max(...points.map(({ y }) => y)), {
            format: formatNumber,
            label: `${chosen.label}: cycles a ${entry}`
          })}
          label="The {chosen.label}, warm, after a call and displaced on purpose: {EFFECTS[
            chosen.effect
          ]}"
          height="clamp(8rem, 22vw, 13rem)"
          {lines}
        />
      {/if}
    </div>
    {#snippet caption()}
      Each small bar is the share that a call takes from one working set, each set twice the last.
    {/snippet}
    {#snippet sources()}
      <RunSource {run} basis="derived" /> The table gives cycles for a whole pass.
    {/snippet}
  </Figure>
{:else}
  <Figure name="after-effects" title={wipesTitle(all, cpuOf(run))} />
{/if}

<style>
  .halves {
    display: grid;
    gap: 1rem 2rem;
  }
  @media (width >= 52rem) {
    .halves {
      grid-template-columns: 1.2fr 1fr;
      align-items: center;
    }
  }
</style>
