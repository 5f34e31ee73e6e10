<script lang="ts">
  import { breakdown, conceptOf } from '$lib/domain/cost/breakdown.ts';
  import { formatCost, type TimeUnit } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { runTitle } from '$lib/figures/runs/run-title.ts';
  import { UNITS } from '$lib/domain/crowd/words.ts';
  import { cautions, headlineFinding, letter } from '$lib/domain/crowd/comparison.ts';

  const { runs, unit, onunit }: { runs: Run[]; unit: TimeUnit; onunit: (unit: TimeUnit) => void } =
    $props();

  const results = $derived(runs.map(({ result }) => result));
  const rows = $derived(
    runs.map((run, index) => ({
      label: `${letter(index)}: ${runTitle(run)}`,
      note: run.result.quality.disturbed ? 'disturbed' : undefined,
      text: formatCost(headlineOf(run.result)[unit], unit),
      segments: breakdown(run.result).map((part) => ({ value: part[unit], tone: conceptOf(part) }))
    }))
  );
  const table = $derived({
    columns: ['Run', 'Part', 'Cost'],
    rows: results.flatMap((result, index) =>
      breakdown(result).map((part) => [letter(index), part.name, formatCost(part[unit], unit)])
    )
  });
</script>

<Figure name="breakdown" title={headlineFinding(results, unit)} {table}>
  {#snippet controls()}<Segmented
      label="Unit"
      options={UNITS}
      value={unit}
      onchange={onunit}
    />{/snippet}
  <Bars {rows} textWidth="5.25rem" />
  <p>
    By colour: <b data-tone="crossing">the way in and the way out</b>,
    <b data-tone="kernel">dispatch and handler</b>, <b data-tone="code">libc overhead</b>.
  </p>
  {#each cautions(results) as caution (caution)}<p>{caution}</p>{/each}
  {#snippet caption()}
    <BasisTag basis="derived" /> The parts are differences between measured probes, and add up to each
    run’s getppid.
  {/snippet}
</Figure>

<style>
  p {
    margin: 0.9rem 0 0;
  }
  p + p {
    margin-top: 0.25rem;
  }
</style>
