<script lang="ts">
  import { listed } from '$lib/domain/text/words.ts';
  import { formatCount, formatNumber, formatTime } from '$lib/domain/text/units.ts';
  import { linearAxis, logAxis, seriesTone } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { words } from '$lib/ui/codec.ts';
  import { sweepFamilies } from './sweep-families.ts';

  const { run }: { run: Run } = $props();

  const chosen = control('sweeps.family', words());
  const families = $derived(sweepFamilies(run.result));
  const family = $derived(families.find(({ heading }) => heading === chosen.value) ?? families[0]);
  const lines = $derived(family?.lines ?? []);
  const unit = $derived(lines[0]?.sweep.unit ?? '');
  const sizes = $derived(
    [...new Set(lines.flatMap(({ sweep }) => sweep.size))].sort((a, b) => a - b)
  );
  const [least = 1, most = 1] = $derived([sizes.find((size) => size > 0), sizes.at(-1)]);

  const series = $derived(
    lines.map(({ name, sweep }, index) => ({
      name,
      tone: seriesTone(index),
      points: sweep.size.map((x, at) => ({ x: Math.max(x, least), y: sweep.ns[at] ?? 0 }))
    }))
  );
  const x = $derived(
    logAxis(least, Math.max(most, least * 2), {
      base: 2,
      format: formatCount,
      label: unit === 'operations' ? 'operations in a batch' : unit
    })
  );
  const y = $derived(
    linearAxis(Math.max(...lines.flatMap(({ sweep }) => sweep.ns)), {
      format: formatNumber,
      label: unit === 'operations' ? 'ns an operation' : 'ns'
    })
  );
  const ends = $derived(
    lines.map(({ name, sweep }) => `${formatTime(sweep.ns.at(-1) ?? 0)} (${name})`)
  );
  const title = $derived(`${family?.heading}: ${listed(ends)} at ${formatCount(most)} ${unit}`);
  const columns = $derived(
    lines.flatMap(({ name, sweep: { size, ns, cpu_ns } }) => [
      { name, size, ns },
      ...(cpu_ns ? [{ name: `${name}: helper’s CPU time`, size, ns: cpu_ns }] : [])
    ])
  );
  const table = $derived({
    columns: [unit, ...columns.map(({ name }) => name)],
    rows: sizes.map((each) => [
      formatCount(each),
      ...columns.map(({ size, ns }) =>
        size.includes(each) ? formatTime(ns[size.indexOf(each)] ?? 0) : '–'
      )
    ])
  });
</script>

{#if family}
  <Figure name="sweeps" {title} {table}>
    {#snippet controls()}
      <select
        aria-label="Sweep"
        value={family.heading}
        onchange={({ currentTarget }) => (chosen.value = currentTarget.value)}
      >
        {#each families as { heading } (heading)}<option>{heading}</option>{/each}
      </select>
    {/snippet}
    <Plot {x} {y} lines={series} label={title} />
    {#snippet caption()}<RunSource {run} />{/snippet}
  </Figure>
{/if}
