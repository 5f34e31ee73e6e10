<script lang="ts" module>
  export const SLOWEST = 1e3;
  export const FASTEST = 1e8;
</script>

<script lang="ts">
  import { formatShare } from '$lib/analysis/units.ts';
  import { linearAxis, logAxis } from '$lib/charts/axes.ts';
  import Line from '$lib/charts/Line.svelte';
  import Mark from '$lib/charts/Mark.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import Rule from '$lib/charts/Rule.svelte';
  import { coreShare, rateAt, roughly, RULES_OF_THUMB } from './rate.ts';

  interface Props {
    ns: number;
    rate: number;
    batch: number;
    onpick: (rate: number) => void;
  }
  const { ns, rate, batch, onpick }: Props = $props();

  const STEPS = 60;
  const shortRate = (rate: number) => (rate < 1e6 ? `${rate / 1e3}k` : `${rate / 1e6}M`);
  const x = logAxis(SLOWEST, FASTEST, {
    format: shortRate,
    label: 'calls a second'
  });
  const y = linearAxis(1, {
    format: formatShare,
    ticks: [0, 0.25, 0.5, 0.75, 1],
    label: 'share of one core'
  });

  const point = (calls: number, each: number) => ({
    x: calls,
    y: Math.min(1, coreShare(calls, each))
  });

  /** Up to the rate that fills a core. */
  function curve(each: number) {
    const end = x.at(rateAt(1, each));
    return Array.from({ length: STEPS + 1 }, (_, step) =>
      point(x.valueAt((end * step) / STEPS), each)
    );
  }
</script>

<Plot
  {x}
  {y}
  {onpick}
  label="The share of a core spent crossing, against calls a second, one at a time and in batches."
>
  <Rule {x} at={rate} />
  {#if batch > 1}
    {const crowded = $derived(x.at(rateAt(0.55, ns / batch)) > 88)}
    <Line {x} {y} points={curve(ns / batch)} tone="code" dashed />
    <Mark {x} {y} at={point(rate, ns / batch)} tone="code" dot="large" />
    <Mark
      {x}
      {y}
      at={point(Math.min(FASTEST, rateAt(0.55, ns / batch)), ns / batch)}
      tone="code"
      dot="none"
      text="batched"
      towards={crowded ? 'left' : 'right'}
      below={!crowded}
    />
  {/if}
  <Line {x} {y} points={curve(ns)} tone="crossing" />
  <Mark
    {x}
    {y}
    at={point(rateAt(0.8, ns), ns)}
    tone="crossing"
    dot="none"
    text="one at a time"
    towards="left"
  />
  {#each RULES_OF_THUMB as { name, share } (name)}
    {const calls = $derived(rateAt(share, ns))}
    <Mark
      {x}
      {y}
      at={point(calls, ns)}
      tone="ink"
      text="{name}: {shortRate(roughly(calls))}"
      towards={x.at(calls) < 35 ? 'right' : 'left'}
    />
  {/each}
  <Mark {x} {y} at={point(rate, ns)} tone="crossing" dot="large" />
</Plot>
