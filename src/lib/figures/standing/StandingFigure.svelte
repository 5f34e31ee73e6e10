<script lang="ts">
  import { summarise } from '$lib/domain/crowd/summary.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '../BasisTag.svelte';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { chartTable } from '$lib/pages/gallery/overview/chart.ts';
  import { runEntry, type Entry } from '$lib/domain/crowd/listing/entries.ts';
  import Lanes from '$lib/pages/gallery/overview/Lanes.svelte';
  import { galleryLink } from '../runs/links.ts';
  import { standingOf } from './standing.ts';

  const { run, entries }: { run: Run; entries: Entry[] } = $props();

  const { ns } = $derived(headlineOf(run.result));
  const { title, lanes, views } = $derived(standingOf(runEntry(summarise(run)), entries));
</script>

<Figure name="standing" {title} table={lanes.length ? chartTable(lanes, 'ns') : undefined}>
  <Lanes
    {lanes}
    unit="ns"
    mine={ns}
    hrefOf={(row) => galleryLink({ ...views.get(row.value), mine: ns })}
  />

  {#snippet caption()}
    {#if lanes.length > 0}The upright line is this run, at {formatTime(ns)}.{/if}
    {#if run.result.quality.disturbed}It was disturbed, so it may read high.{/if}
    {#each lanes as { lane } (lane)}
      {#if lane === 'measured'}
        <BasisTag basis="measured" /> Each other machine counts once, by its undisturbed runs.
      {:else}
        <BasisTag basis="published" /> Other calls and methods, so only a rough guide.
      {/if}
    {/each}
  {/snippet}
</Figure>
