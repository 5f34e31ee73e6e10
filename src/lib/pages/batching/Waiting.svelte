<script lang="ts">
  import { formatCount, formatTime } from '$lib/domain/text/units.ts';
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between, indexIn } from '$lib/ui/codec.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { averageWaitNs } from './batches.ts';

  const { run }: { run: Run } = $props();

  const MESSAGES = 16;
  const across = percentOf(MESSAGES);
  const BATCHES = [1, 2, 4, 8, 16];

  const doublings = control('waiting.doublings', indexIn(BATCHES.length, 2));
  const decades = control('waiting.decades', between(1, 6, 3));

  const batch = $derived(2 ** doublings.value);
  const rate = $derived(10 ** decades.value);
  const savedNs = (size: number): number => headlineOf(run.result).ns * (1 - 1 / size);
  const wait = $derived(formatTime(averageWaitNs(batch, rate)));
  const saved = $derived(formatTime(savedNs(batch)));
</script>

<Figure
  name="waiting"
  title={batch === 1
    ? 'Sent one at a time, no message waits'
    : `To save ${saved}, the average message waits ${wait}`}
  table={{
    columns: ['Batch', 'Saved a message', 'Average wait'],
    rows: BATCHES.map((size) => [
      size,
      formatTime(savedNs(size)),
      formatTime(averageWaitNs(size, rate))
    ])
  }}
>
  {#snippet controls()}
    <Slider
      label="Batch size"
      text={String(batch)}
      max={BATCHES.length - 1}
      bind:value={doublings.value}
    />
    <Slider
      label="Messages a second"
      text={formatCount(rate)}
      min={1}
      max={6}
      bind:value={decades.value}
    />
  {/snippet}
  <div
    class="messages"
    role="img"
    aria-label="Each message waits until its batch of {batch} is full."
  >
    {#each { length: MESSAGES }, message (message)}
      {const waited = $derived(batch - 1 - (message % batch))}
      <i style:margin-left={percent(across(message + 0.5))} style:width={percent(across(waited))}
      ></i>
      {#if waited === 0}<b style:left={percent(across(message + 0.5))}></b>{/if}
    {/each}
  </div>
  <Readouts
    items={[
      { value: saved, label: 'saved a message', tone: 'crossing' },
      { value: wait, label: 'average wait' }
    ]}
  />
  {#snippet caption()}
    Each dot is a message, and its line is its wait for <b data-tone="crossing">the call</b> that takes
    it.
  {/snippet}
  {#snippet sources()}
    <RunSource {run} basis="derived" /> Messages arrive evenly, and each call spared saves a null call.
  {/snippet}
</Figure>

<style>
  .messages {
    position: relative;
    display: grid;
    gap: 0.4rem;
    padding-block: 0.4rem;
  }
  i {
    position: relative;
    height: 2px;
    background: var(--neutral);
    transition: width 0.3s;
  }
  i::before {
    content: '';
    position: absolute;
    z-index: 1;
    inset: -3px auto auto -4px;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--code);
  }
  .messages b {
    position: absolute;
    inset-block: 0;
    width: 3px;
    margin-left: -1.5px;
    background: var(--crossing);
  }
</style>
