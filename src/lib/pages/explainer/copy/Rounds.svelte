<script lang="ts">
  import { INLINE_NULL_CALLS } from '$lib/domain/cost/breakdown.ts';
  import { formatBytes, formatShare, formatTime } from '$lib/domain/text/units.ts';
  import { percent } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { roundsTitle, waysToCopy } from './rounds.ts';

  const { run }: { run: Run } = $props();
  const index = control('rounds.way', indexIn(Infinity, 1));

  const ways = $derived(waysToCopy(run.result));
  const way = $derived(ways[index.value] ?? ways.at(-1));
  const longest = $derived(Math.max(...ways.map(({ ns }) => ns)));

  drawnFrom(['copy_file', ...INLINE_NULL_CALLS]);
</script>

<Figure
  name="rounds"
  title={roundsTitle(run.result)}
  table={{
    columns: ['Buffer', 'Calls', 'Time', 'Crossing'],
    rows: ways.map((each) => [
      formatBytes(each.bytes),
      each.rounds * 2,
      formatTime(each.ns),
      formatShare(each.crossingShare)
    ])
  }}
>
  {#if way}
    <p class="key">
      Each round: <b data-tone="crossing">two crossings</b>, then
      <b data-tone="kernel">the kernel’s work</b>
    </p>
    <div class="track" role="img" aria-label="{way.rounds} rounds in {formatTime(way.ns)}">
      <div
        class="time"
        style:width={percent((way.ns / longest) * 100)}
        style:--toll={percent(way.crossingShare * 100)}
      >
        {#each { length: way.rounds }, round (round)}<i></i>{/each}
      </div>
    </div>
    <Slider
      label="Buffer size"
      text={formatBytes(way.bytes)}
      max={ways.length - 1}
      bind:value={index.value}
    />
    <Readouts
      items={[
        { value: String(way.rounds * 2), label: 'calls' },
        { value: formatTime(way.ns), label: 'in all' },
        { value: formatTime(way.ns * way.crossingShare), label: 'spent crossing', tone: 'crossing' }
      ]}
    />
  {/if}
  {#snippet caption()}
    <RunSource {run} basis="derived" /> Time runs to the right. What a measured round takes beyond two
    crossings is the kernel’s.
  {/snippet}
</Figure>

<style>
  .key {
    margin-bottom: 0.4rem;
  }
  .track {
    margin-bottom: 1rem;
    border-radius: 3px;
    background: var(--sunken);
  }
  .time {
    display: flex;
    gap: 1.5px;
    height: 3rem;
    transition: width 0.25s;
  }
  i {
    flex: 1;
    border-radius: 2px;
    background: linear-gradient(to right, var(--crossing) var(--toll), var(--kernel) 0);
  }
</style>
