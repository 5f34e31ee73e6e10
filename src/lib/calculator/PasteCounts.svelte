<script lang="ts">
  import { formatCount, formatTime } from '$lib/analysis/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import type { CountsReading } from '$lib/counts/read.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { headlineOf } from '$lib/result/headline.ts';
  import type { Run } from '$lib/result/schema.ts';
  import Command from '$lib/ui/Command.svelte';
  import CountsInput from './CountsInput.svelte';
  import { priceCounts } from './price.ts';
  import { coreShare, formatCores } from './rate.ts';
  import { typedSeconds } from './typed.ts';

  const { run }: { run: Run } = $props();

  let reading: CountsReading | null = $state.raw(null);
  let duration = $state('');

  function take(next: CountsReading | null): void {
    reading = next;
    // An earlier count's duration says nothing of this one.
    duration = next?.ok && next.seconds ? String(next.seconds) : '';
  }

  const ns = $derived(headlineOf(run.result).ns);
  const counts = $derived.by(() => (reading?.ok ? reading : null));
  const seconds = $derived(typedSeconds(duration));
  const price = $derived(counts && priceCounts(counts, seconds, ns));
  const table = $derived(
    counts && {
      columns: [counts.by === 'process' ? 'Process' : 'Call', 'Count', 'Crossing, at least'],
      rows: counts.calls
        .slice(0, 400)
        .map(({ name, count }) => [name, count, formatTime(count * ns)])
    }
  );
</script>

<Figure
  name="your-calls"
  title={price?.finding ?? 'Count your own program’s calls, and have them priced'}
  table={table ?? undefined}
>
  <Command text="sudo timeout -s INT 10 strace -c -f -p PID" />
  <CountsInput onread={take} />

  <div aria-live="polite">
    {#if reading && !reading.ok}
      {#each reading.problems as { message } (message)}<p class="notice bad">{message}</p>{/each}
    {/if}
    {#if price}<span class="visually-hidden">{price.finding}</span>{/if}
  </div>

  {#if counts && price}
    <div class="priced">
      <Bars
        textWidth="5.5rem"
        rows={price.rows.map(({ name, count }) => ({
          label: name,
          text: formatCount(count),
          segments: [{ value: count, tone: 'crossing' }]
        }))}
      />
      <label class="controls">
        How long did the count run?
        <input
          type="text"
          size="8"
          placeholder="10 s"
          autocomplete="off"
          aria-invalid={!!duration && !seconds}
          bind:value={duration}
        />
        <span class="muted">
          {#if seconds && seconds === counts.seconds}Seconds, taken from the text.
          {:else if seconds}{formatTime(seconds * 1e9)}
          {:else if duration}Type a time, like 10 s or 2 min.
          {:else}The text does not say.{/if}
        </span>
      </label>
      <Readouts
        items={[
          { value: formatTime(price.calls * ns), label: 'crossing, at least', tone: 'crossing' },
          { value: price.rate ? formatCount(price.rate) : '?', label: 'calls a second' },
          {
            value: price.rate ? formatCores(coreShare(price.rate, ns)) : '?',
            label: 'share of a core, at least',
            tone: 'crossing'
          }
        ]}
      />
      {#if price.advice}<p class="notice">{price.advice}</p>{/if}
      <p class="muted">
        {counts.notes.join(' ')}
        {#if counts.tool === 'strace' || counts.tool === 'perf-trace'}
          Tracing slows a busy program a great deal, so left alone it may call much faster. For a
          true rate, count with <code>perf stat -e raw_syscalls:sys_enter</code>.
        {/if}
      </p>
    </div>
  {/if}

  {#snippet caption()}
    <RunSource {run} basis="derived" />
    Every call is priced at {formatTime(ns)}. That is a floor: it pays for the crossing, and for
    none of the work or the waiting. The text stays in your browser.
  {/snippet}
</Figure>

<style>
  .priced {
    display: grid;
    gap: 0.9rem;
    margin-top: 1.25rem;
    overflow-wrap: anywhere;
  }
  .priced p,
  .priced :global(dl) {
    margin: 0;
  }
</style>
