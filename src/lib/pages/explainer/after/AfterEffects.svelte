<!-- For a run from before the wipe probes: how much a call costs later code, but not why. -->
<script lang="ts">
  import { afterEffects, worstWorkload } from '$lib/domain/cost/after-effects.ts';
  import { formatNumber, formatTime } from '$lib/domain/text/units.ts';
  import { linearAxis, logAxis } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import { AFTER_NEEDS, afterTitle, workloadSize } from './findings.ts';

  const { run }: { run: Run } = $props();

  drawnFrom([...AFTER_NEEDS, 'after_branches_alone', 'after_branches_with_call']);
  const workload = $derived(worstWorkload(run.result));
  const effects = $derived(afterEffects(run.result, workload));
  const sizes = $derived(effects.map(({ size }) => size));
  const points = $derived(effects.map((each) => ({ x: each.size, y: each.excessNs })));
  const title = $derived(afterTitle(effects, workload));
</script>

<Figure
  name="after-effects"
  {title}
  table={{
    columns: ['Size', 'Alone', 'With a call', 'Noise', 'After-effect'],
    rows: effects.map((each) => [
      workloadSize(each.size, workload),
      formatTime(each.aloneNs),
      formatTime(each.togetherNs),
      `±${formatTime(each.noiseNs)}`,
      each.excessNs ? formatTime(each.excessNs) : 'none seen'
    ])
  }}
>
  <Plot
    x={logAxis(Math.min(...sizes), Math.max(...sizes), {
      base: 2,
      format: formatNumber,
      label: `${workload} in the working set`
    })}
    y={linearAxis(1.1 * Math.max(...points.map(({ y }) => y)), {
      format: formatNumber,
      label: 'extra nanoseconds'
    })}
    label={title}
    height="12rem"
    lines={[{ points, tone: 'after', dots: true }]}
  />
  {#snippet caption()}
    <RunSource {run} basis="derived" /> The work with a call in it, less each alone. That call is made
    without libc, so it costs a little less than the null call. An excess inside the noise is drawn as
    none.
  {/snippet}
</Figure>
