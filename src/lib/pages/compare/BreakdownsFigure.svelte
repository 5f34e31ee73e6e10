<script lang="ts">
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { cautions, headlineFinding, letter } from '$lib/domain/crowd/comparison.ts';
  import { causesOf } from '$lib/domain/crowd/explained.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import type { TimeUnit } from '$lib/domain/text/units.ts';
  import BreakdownFigure from '$lib/figures/breakdown/BreakdownFigure.svelte';
  import { runTitle } from '$lib/figures/runs/run-title.ts';

  const { runs, unit, onunit }: { runs: Run[]; unit: TimeUnit; onunit: (unit: TimeUnit) => void } =
    $props();

  const results = $derived(runs.map(({ result }) => result));
  // prettier-ignore
  const unitControl = { get value() { return unit; }, set value(next) { onunit(next); } };
</script>

<BreakdownFigure
  {runs}
  {unitControl}
  causes={causesOf(runs, ownRuns.published, ownRuns.reference)}
  labels={runs.map((run, index) => `${letter(index)}: ${runTitle(run)}`)}
  title={(shown) => headlineFinding(results, shown)}
>
  {#each cautions(results) as caution (caution)}<p>{caution}</p>{/each}
</BreakdownFigure>

<style>
  p {
    margin: 0 0 0.9rem;
  }
</style>
