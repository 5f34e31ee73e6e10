<script lang="ts">
  import { formatCount, formatShare, formatTime } from '$lib/domain/text/units.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { HEADLINE, headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { oneOf } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import {
    BATCHES,
    batching,
    coreShare,
    formatCores,
    rateFinding,
    roughly,
    RULES_OF_THUMB
  } from '$lib/domain/cost/rate.ts';
  import RatePlot, { FASTEST, SLOWEST } from './RatePlot.svelte';
  import { typedNumber } from '$lib/domain/program/typed.ts';

  const { run }: { run: Run } = $props();

  const [look, serious] = RULES_OF_THUMB;

  const rate = control('rate', {
    usual: 1_000_000,
    read: ([text = '']) => typedNumber(text) ?? undefined
  });
  const batch = control('batch', oneOf(BATCHES, 8));
  /** What is being typed, which may not be a number yet. */
  let typed: string | null = $state(null);

  const ns = $derived(headlineOf(run.result).ns);
  const { savedShare, waitNs } = $derived(batching(rate.value, batch.value, ns));
  const table = $derived({
    columns: ['Calls a second', 'Share of a core', `In batches of ${batch.value}`],
    rows: [1e3, 1e4, 5e4, 2e5, 1e6, 1e7].map((each) => [
      formatCount(each),
      formatCores(coreShare(each, ns)),
      formatCores(coreShare(each / batch.value, ns))
    ])
  });

  function pick(value: number): void {
    rate.value = roughly(value);
    typed = null;
  }

  drawnFrom([HEADLINE]);
</script>

<Figure name="calculator" title={rateFinding(rate.value, ns)} {table}>
  <RatePlot {ns} rate={rate.value} batch={batch.value} onpick={pick} />
  <div class="controls">
    <Slider
      label="Calls a second"
      text={formatCount(rate.value)}
      value={Math.log10(rate.value)}
      min={Math.log10(SLOWEST)}
      max={Math.log10(FASTEST)}
      step={0.05}
      oninput={(power) => pick(10 ** power)}
    />
    <Slider
      label="Batch size"
      text={String(batch.value)}
      value={BATCHES.indexOf(batch.value)}
      max={BATCHES.length - 1}
      oninput={(index) => (batch.value = BATCHES[index] ?? batch.value)}
    />
  </div>
  <Readouts
    items={[
      { value: formatCores(coreShare(rate.value, ns)), label: 'at the least', tone: 'crossing' },
      { value: formatCores(savedShare), label: 'given back by batching', tone: 'code' },
      { value: formatTime(waitNs), label: 'to fill a batch' }
    ]}
  />
  <div class="controls exact screen-only">
    <label>
      <span class="muted">Your own rate</span>
      <input
        type="text"
        size="9"
        placeholder="250k"
        autocomplete="off"
        value={typed ?? ''}
        aria-invalid={!!typed && !typedNumber(typed)}
        oninput={({ currentTarget }) => {
          typed = currentTarget.value;
          rate.value = typedNumber(typed) ?? rate.value;
        }}
      />
    </label>
    {#if typed && !typedNumber(typed)}<span role="alert">
        Type a number, like 250000 or 1.5M.
      </span>{/if}
  </div>

  {#snippet caption()}
    <RunSource {run} basis="derived" />
    Each call is priced as a null call, at {formatTime(ns)}. The rules of thumb, {formatCount(
      look.folklore
    )} and {formatCount(serious.folklore)} calls a second a core, come to
    {formatShare(look.share)} and {formatShare(serious.share)} at a microsecond a call. The dots mark
    those shares on this machine.
  {/snippet}
</Figure>

<style>
  .exact {
    margin-top: 1rem;
  }
  input {
    margin-left: 0.4rem;
  }
  [role='alert'] {
    color: var(--bad);
  }
</style>
