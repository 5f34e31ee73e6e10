<script lang="ts">
  import {
    afterEffects,
    worstAfterEffect,
    worstWorkload,
    type Workload
  } from '$lib/analysis/after-effects.ts';
  import { formatNumber, formatTime } from '$lib/analysis/units.ts';
  import { linearAxis, logAxis, nearestIndex } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/result/schema.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slider from '$lib/ui/Slider.svelte';
  import { afterTitle, workloadSize } from './findings.ts';

  const { run }: { run: Run } = $props();

  const WORKLOADS = [
    { value: 'pages', label: 'Memory' },
    { value: 'branches', label: 'Branches' }
  ] as const;

  let wanted: Workload | undefined = $state();
  let size: number | undefined = $state();

  const workloads = $derived(
    WORKLOADS.filter(({ value }) => afterEffects(run.result, value).length)
  );
  const workload = $derived(
    workloads.find(({ value }) => value === wanted)?.value ?? worstWorkload(run.result)
  );
  const effects = $derived(afterEffects(run.result, workload));
  const sizes = $derived(effects.map((effect) => effect.size));
  const index = $derived(nearestIndex(sizes, size ?? worstAfterEffect(effects)?.size ?? 1));
  const effect = $derived(effects[index]);
  const title = $derived(afterTitle(effects, workload));

  const x = $derived(
    logAxis(Math.min(...sizes), Math.max(...sizes), {
      base: 2,
      format: formatNumber,
      label: `${workload} in your code’s loop`
    })
  );
  const y = $derived(
    linearAxis(
      1.1 * Math.max(...effects.map(({ excessNs, callNs }) => Math.max(excessNs, callNs))),
      {
        format: formatNumber,
        label: 'extra nanoseconds'
      }
    )
  );
  const excess = $derived(effects.map((each) => ({ x: each.size, y: each.excessNs })));
  const say = (ns: number): string => (ns ? formatTime(ns) : 'none seen');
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
      say(each.excessNs)
    ])
  }}
>
  {#snippet controls()}
    <Segmented
      label="What your code does"
      options={workloads}
      value={workload}
      onchange={(value) => ([wanted, size] = [value, undefined])}
    />
  {/snippet}
  {#if effect}
    {const call = $derived(sizes.map((each) => ({ x: each, y: effect.callNs })))}
    <Plot
      {x}
      {y}
      label={title}
      height="12rem"
      onpick={(picked) => (size = picked)}
      rule={effect.size}
      lines={[
        { name: 'the call itself', points: call, tone: 'crossing', stroke: 'thin' },
        { points: excess, tone: 'after', dots: true }
      ]}
      marks={[{ at: { x: effect.size, y: effect.excessNs }, tone: 'after', dot: 'large' }]}
    />
    <Slider
      underPlot
      label="Working set"
      text={workloadSize(effect.size, workload)}
      value={index}
      max={sizes.length - 1}
      oninput={(at) => (size = sizes[at])}
    />
    <Readouts
      items={[
        { value: formatTime(effect.aloneNs), label: 'your code, alone', tone: 'code' },
        { value: formatTime(effect.callNs), label: 'the call, alone', tone: 'crossing' },
        {
          value: say(effect.excessNs),
          label: `extra, together (±${formatTime(effect.noiseNs)})`,
          tone: 'after'
        }
      ]}
    />
  {/if}
  {#snippet caption()}
    <RunSource {run} basis="derived" /> The two together, less each alone. An excess inside the noise
    is drawn as none, and the noise grows with the working set.
  {/snippet}
</Figure>
