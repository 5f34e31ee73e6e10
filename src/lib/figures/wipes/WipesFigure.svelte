<!-- Each structure's verdict, beside the three timings behind the chosen one. -->
<script lang="ts">
  import { formatNumber } from '$lib/domain/text/units.ts';
  import { wipes } from '$lib/domain/cost/wipes.ts';
  import { linearAxis, logAxis } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import type { Series } from '$lib/charts/types.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { STRUCTURE_IDS, STRUCTURES, wipeSweepIds } from '$lib/domain/result/wipe-structures.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { oneOf } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import RunSource from '../RunSource.svelte';
  import { cyclesAnEntry, mostHarmed, refillText, wipesTitle } from './findings.ts';
  import Verdicts from './Verdicts.svelte';

  const { run }: { run: Run } = $props();

  drawnFrom(STRUCTURE_IDS.flatMap(wipeSweepIds));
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
      stroke: 'thin',
      dots: true
    }
  ])}
  {const points = $derived(lines.flatMap((line) => line.points))}
  {const sizes = $derived(points.map(({ x }) => x))}
  {const { entry, entries } = $derived(STRUCTURES[chosen.name])}
  <Figure
    name="after-effects"
    title={wipesTitle(all)}
    table={{
      columns: ['Structure', 'Verdict', 'Refill', 'Entries', 'Warm', 'After a call', 'Displaced'],
      rows: all.flatMap((wipe) =>
        wipe.points.map(({ size, warm, call, cold }) => [
          wipe.label,
          wipe.verdict,
          refillText(wipe),
          ...[size, warm, call, cold].map(formatNumber)
        ])
      )
    }}
  >
    <div class="halves">
      <Verdicts wipes={all} chosen={chosen.name} onchoose={(name) => (wanted.value = name)} />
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
          label="The {chosen.label}, warm, after a call and displaced on purpose: {chosen.verdict}"
          height="clamp(8rem, 22vw, 13rem)"
          {lines}
        />
      {/if}
    </div>
    {#snippet caption()}
      <RunSource {run} basis="derived" /> Each small bar is the share lost from one working set, each
      twice the last. The table gives cycles for a whole pass.
    {/snippet}
  </Figure>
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
