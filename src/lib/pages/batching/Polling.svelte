<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import type { BarRow, Tone } from '$lib/charts/types.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn } from '$lib/ui/codec.ts';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { polling, pollingTitle } from './batches.ts';

  const { run: chosenRun }: { run: Run } = $props();
  const drawn = runWith(() => chosenRun, 'io_uring_sqpoll');
  const { run } = $derived(drawn);
  const index = control('polling.batch', indexIn(Infinity, 3));

  const batches = $derived(polling(run.result));
  const batch = $derived(batches[index.value] ?? batches.at(-1));

  const say = (ns: number | null): string => (ns === null ? 'unknown' : formatTime(ns));
  const row = (label: string, note: string, ns: number | null, tone: Tone): BarRow => ({
    label,
    note,
    text: say(ns),
    segments: [{ value: ns ?? 0, tone }]
  });
</script>

{#if batch}
  <Figure
    name="polling"
    title={pollingTitle(batch)}
    table={{
      columns: ['Batch', 'io_uring', 'With SQPOLL', 'Its polling thread'],
      rows: batches.map((each) => [
        each.size,
        say(each.plainNs),
        say(each.callerNs),
        say(each.pollerNs)
      ])
    }}
  >
    {#snippet controls()}
      <Slider
        label="Batch size"
        text={String(batch.size)}
        max={batches.length - 1}
        bind:value={index.value}
      />
    {/snippet}
    <Bars
      rows={[
        row('io_uring', 'your thread, one call a batch', batch.plainNs, 'neutral'),
        row('With SQPOLL', 'your thread, waiting', batch.callerNs, 'code'),
        row('and its polling thread', 'CPU time', batch.pollerNs, 'kernel')
      ]}
    />
    {#snippet caption()}
      Time for one write to /dev/null on {cpuOf(run)}.
    {/snippet}
    {#snippet sources()}
      <RunSource {run} /> The caller waits for each batch to finish, which a busy server would not.
    {/snippet}
  </Figure>
{:else}
  <Figure name="polling" title="This run has no timings of SQPOLL" />
{/if}
