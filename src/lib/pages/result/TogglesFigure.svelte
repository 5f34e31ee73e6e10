<!-- The protections that a process can turn on for itself, and what each adds to its calls. -->
<script lang="ts">
  import { greatest } from 'd3-array';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import {
    controlIsSteady,
    NOISY_TOGGLES,
    skippedToggles,
    toggles
  } from '$lib/domain/cost/toggles.ts';
  import { toggleMargin } from '$lib/domain/cost/interval.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import RunSource from '$lib/figures/RunSource.svelte';

  const { run }: { run: Run } = $props();

  const { result } = $derived(run);
  const isSetting = ({ name }: { name: string }) => name !== 'control';
  const settings = $derived(toggles(result).filter(isSetting));
  const most = $derived(greatest(settings, ({ ns }) => ns)?.ns ?? 0);
  const call = $derived(formatTime(headlineOf(result).ns));
</script>

{#if settings.length > 0}
  <Figure
    name="toggles"
    title="The protections that a process can turn on add {most > 0
      ? `up to ${formatTime(most)}`
      : 'nothing measurable'} to a call of {call}"
    table={{
      columns: ['Setting', 'Added', 'Error'],
      rows: toggles(result).map((row) => [
        row.label,
        formatTime(row.measuredNs),
        formatTime(toggleMargin(row.measuredNs, row.errorNs))
      ])
    }}
  >
    <Bars
      rows={settings.map(({ label, meaning, ns, insideNoise }) => ({
        label,
        note: meaning,
        text: insideNoise ? 'none' : (ns > 0 ? '+' : '') + formatTime(ns),
        segments: [{ value: ns, tone: 'mitigation' }]
      }))}
    />
    {#snippet caption()}
      {#if settings.some(({ noisy }) => noisy)}
        {NOISY_TOGGLES}
      {:else if controlIsSteady(result)}
        “None” is a difference inside the noise.
      {:else}
        A control with nothing changed differed by over 1% of the call, so take these as rough.
      {/if}
    {/snippet}
    {#snippet sources()}
      <RunSource {run} />
      {#each skippedToggles(result).filter(isSetting) as { name, label, reason } (name)}
        <div>{label} was not offered: {reason}</div>
      {/each}
    {/snippet}
  </Figure>
{/if}
