<!-- Calls a second along one scale, with the rates at which they begin to matter. -->
<script lang="ts">
  import { logAxis, percent, setAxes } from '$lib/charts/axes.ts';
  import Axis from '$lib/charts/Axis.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import {
    concernAt,
    coreShare,
    coresPhrase,
    rateToCare,
    RULES_OF_THUMB
  } from '$lib/domain/cost/rate.ts';
  import { typedNumber } from '$lib/domain/program/typed.ts';
  import { HEADLINE } from '$lib/domain/result/headline.ts';
  import { formatCount, formatNumber, formatTime, roughly } from '$lib/domain/text/units.ts';
  import type { View } from '$lib/figures/chosen/view.ts';
  import type { OperationId } from '$lib/domain/cost/operations.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import { mitigationsSentence, pricesOf, type Price } from '$lib/figures/prices/prices.ts';
  import { control, textBox } from '$lib/ui/address.svelte.ts';
  import { oneOf } from '$lib/ui/codec.ts';

  const { view }: { view: View } = $props();

  const shortRate = (rate: number) =>
    rate < 1e3 ? `${rate}` : rate < 1e6 ? `${rate / 1e3}k` : `${rate / 1e6}M`;
  const x = logAxis(1e2, 1e8, { format: shortRate });
  setAxes({ x, y: x });

  const PLURALS: Partial<Record<OperationId, string>> = {
    [HEADLINE]: 'null calls',
    file_read_sequential: 'file reads',
    stat: 'file lookups',
    page_fault: 'page faults',
    open_close: 'opens and closes',
    context_switch: 'context switches'
  };
  const ids = Object.keys(PLURALS) as [OperationId, ...OperationId[]];
  const kind = control('calculator.of', oneOf(ids));
  const prices = $derived(pricesOf(view, ids));
  const priceOf = (wanted: string) => prices.find(({ id }) => id === wanted);
  const price = $derived((priceOf(kind.value) ?? priceOf(HEADLINE)) as Price);
  const { id: chosen, ns } = $derived(price);

  const rate = control('rate', {
    usual: 100_000,
    read: ([text = '']) => typedNumber(text) ?? undefined
  });
  const box = textBox(
    () => formatNumber(rate.value),
    (typed) => (rate.value = typedNumber(typed) ?? rate.value)
  );

  const [look, serious] = RULES_OF_THUMB;
  const place = (share: number) => x.at(rateToCare(ns, share));
  const taken = (calls: number) => coresPhrase(coreShare(calls, ns));
</script>

{#snippet threshold({ name, share }: (typeof RULES_OF_THUMB)[number])}
  <b>{formatCount(rateToCare(ns, share))}</b>
  <span>{coresPhrase(share)}:</span>
  <span>{name}</span>
{/snippet}

<Figure
  name="calculator"
  title="Start to care at about {formatCount(rateToCare(ns))} {PLURALS[
    chosen
  ]} a second: they take {coresPhrase(look.share)}"
  table={{
    columns: ['Calls a second', 'Take about', 'That is'],
    rows: x.ticks.map((each) => [formatCount(each), taken(each), concernAt(each, ns)])
  }}
>
  <div
    class="scale"
    style:--look={percent(place(look.share))}
    style:--serious={percent(place(serious.share))}
  >
    <p class="look">{@render threshold(look)}</p>
    <p class="serious">{@render threshold(serious)}</p>
    <div class="band">
      <i></i><i></i><i></i>
      <Axis of="x" />
      <span class="thumb" style:left={percent(x.at(rate.value))}></span>
      <input
        type="range"
        class="screen-only"
        aria-label="Calls a second"
        aria-valuetext={formatCount(rate.value)}
        value={x.at(rate.value)}
        oninput={({ currentTarget }) =>
          (rate.value = roughly(x.valueAt(currentTarget.valueAsNumber)))}
      />
    </div>
  </div>
  <div class="yours">
    <p class="controls screen-only">
      <input
        type="text"
        size="10"
        autocomplete="off"
        aria-label="Your own rate"
        aria-invalid={!typedNumber(box.value)}
        bind:value={box.value}
      />
      <select
        aria-label="Kind of call"
        autocomplete="off"
        value={chosen}
        onchange={({ currentTarget }) => (kind.value = currentTarget.value as OperationId)}
      >
        {#each prices as { id } (id)}<option value={id}>{PLURALS[id]}</option>{/each}
      </select>
    </p>
    <!-- This sentence repeats the rate, because a saved or printed figure has no controls. -->
    <output>
      {#if typedNumber(box.value)}
        {formatCount(rate.value)}
        {PLURALS[chosen]} a second take about <b>{taken(rate.value)}</b>: {concernAt(
          rate.value,
          ns
        )}.
        <b data-tone="mitigation">{mitigationsSentence(price)}</b>
      {:else}
        Type a number, like 250000 or 1.5M.
      {/if}
    </output>
  </div>

  {#snippet caption()}
    The rate on one core of {cpuOf(price.run)}, at {formatTime(ns)} each{price.isBorrowed
      ? ', because the chosen run did not time them'
      : ''}.
  {/snippet}
  {#snippet sources()}
    The prices are those of the list above. The two shares are a rule of thumb: 50,000 and 200,000
    calls a second, at a microsecond a call.
  {/snippet}
</Figure>

<style>
  .scale {
    display: grid;
    grid-template-columns: var(--look) calc(var(--serious) - var(--look)) 1fr;
    margin: 0 1rem 2.4rem 0.5rem;
  }
  .scale p {
    display: grid;
    align-content: end;
    margin: 0;
    padding: 0 0.5rem 0.5rem;
    border: 0 solid var(--ink);
    line-height: 1.15;
  }
  .scale .look {
    border-right-width: 1px;
    text-align: right;
  }
  .scale .serious {
    grid-column: 3;
    border-left-width: 1px;
  }
  .scale b {
    font-size: clamp(1.0625rem, 0.85rem + 1.3vw, 1.625rem);
  }
  .band {
    position: relative;
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    height: 1.75rem;
  }
  i {
    background: color-mix(in srgb, var(--kernel) 15%, var(--surface));
  }
  i:nth-child(2) {
    background: color-mix(in srgb, var(--kernel) 55%, var(--surface));
  }
  i:nth-child(3) {
    background: var(--kernel);
  }
  .band input {
    position: absolute;
    inset: -0.5rem -8px;
    width: auto;
    height: auto;
    margin: 0;
    opacity: 0;
    cursor: ew-resize;
  }
  .thumb {
    position: absolute;
    top: 50%;
    padding: 0.55rem;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--ink);
    translate: -50% -50%;
  }
  .band:has(:focus-visible) .thumb {
    outline: 2px solid var(--link);
  }
  .yours {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.6rem 1.25rem;
  }
  .controls {
    margin: 0;
  }
  output {
    flex: 1 1 20rem;
    min-height: 2lh;
    font-size: var(--text-m);
  }
  output [data-tone] {
    display: block;
    font-weight: 400;
  }
  .yours input {
    flex: none;
    width: 7.5rem;
    font-weight: 650;
    text-align: right;
  }
</style>
