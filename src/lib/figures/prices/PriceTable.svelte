<script lang="ts">
  import { max, median } from 'd3-array';
  import Stack from '$lib/charts/Stack.svelte';
  import type { Segment } from '$lib/charts/types.ts';
  import { shareOf } from '$lib/domain/cost/causes.ts';
  import { formatRatio, formatTime, roughly } from '$lib/domain/text/units.ts';
  import { CAUSE_TONES } from '../breakdown/bars.ts';
  import { cpuOf } from '../cpu-of.ts';
  import { HEADINGS, rateText, shareText, type Price } from './prices.ts';

  const { prices, hasRates }: { prices: Price[]; hasRates: boolean } = $props();

  /** The few slowest operations run off the scale, or every other bar would be a hairline. */
  const longest = $derived.by(() => {
    const times = prices.map(({ ns }) => ns);
    const limit = 4 * (median(times) ?? 0);
    return max(times.filter((ns) => ns <= limit)) ?? 1;
  });

  function segmentsOf({ ns, calls, divided }: Price): Segment[] {
    if (calls === 'no call') return [{ value: ns, tone: 'code' }];
    if (!divided) return [{ value: ns, tone: 'neutral', hatched: true }];
    return (['switch', 'mitigation', 'kernel', 'unexplained'] as const).map((kind) => ({
      value: ns * shareOf(divided, kind),
      tone: CAUSE_TONES[kind],
      hatched: kind === 'unexplained'
    }));
  }

  const isWords = (text: string) => !/\d/.test(text);
</script>

<table class={{ hasRates }}>
  <thead>
    <tr>
      <th scope="col" class="label"><span class="visually-hidden">Operation</span></th>
      <th scope="col" class="time">Time</th>
      <td class="bar" aria-hidden="true">
        <b data-tone="crossing">mode switch</b>
        <b data-tone="mitigation">mitigations</b>
        <b data-tone="kernel">kernel code</b>
      </td>
      <th scope="col" class="share">{HEADINGS.share}</th>
      {#if hasRates}<th scope="col" class="rate">{HEADINGS.rate}</th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each prices as price (price.id)}
      {const { text, range } = $derived(shareText(price))}
      <tr>
        <th scope="row" class="label">
          {price.label}
          <small>{price.note}{price.isBorrowed ? `, on ${cpuOf(price.run)}` : ''}</small>
        </th>
        <td class={['time', { muted: price.isBorrowed }]}>{formatTime(price.ns)}</td>
        <td class="bar" aria-hidden="true">
          {#if price.ns > longest}
            <small class="beyond">{formatRatio(roughly(price.ns / longest))} this long →</small>
          {:else}
            <Stack segments={segmentsOf(price)} max={longest} height="var(--bar)" />
          {/if}
        </td>
        <td class={['share', { words: isWords(text) }]}>{text} <small>{range}</small></td>
        {#if hasRates}
          <td class={['rate', { words: isWords(rateText(price)) }]}>{rateText(price)}</td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    --bar: 0.55rem;
    --rate: 0;
    container-type: inline-size;
    line-height: 1.15;
  }
  .hasRates {
    --rate: 5rem;
  }
  table,
  thead,
  tbody {
    display: block;
  }
  tr {
    display: grid;
    grid-template-areas: 'label time share rate' 'bar bar bar bar';
    grid-template-columns: minmax(0, 1fr) 3.75rem 5.75rem var(--rate);
    align-items: center;
    row-gap: 0.2rem;
    padding-block: 0.3rem;
    border-bottom: 1px solid var(--rule);
  }
  thead tr {
    align-items: end;
    font-size: var(--text-xs);
  }
  th,
  td {
    padding: 0;
    border: 0;
  }
  .bar {
    grid-area: bar;
  }
  .label small {
    display: inline-block;
  }
  b {
    margin-right: 0.6rem;
  }
  .time,
  .share,
  .rate {
    padding-left: 0.4rem;
    text-align: right;
  }
  td.time {
    font-weight: 650;
    white-space: nowrap;
  }
  .share small {
    display: inline-block;
  }
  .words {
    color: var(--muted);
    font-size: var(--text-xs);
  }
  .beyond {
    display: block;
    border-radius: 2px;
    background: linear-gradient(to right, var(--rule), var(--surface));
    text-align: right;
  }
  @container (width >= 44rem) {
    tr {
      --bar: 1rem;
      grid-template-areas: 'label time bar share rate';
      grid-template-columns: 18rem 4rem minmax(0, 1fr) 6.25rem var(--rate);
      row-gap: 0;
    }
    .bar {
      padding-left: 1rem;
    }
    .share:not(.words) small {
      width: 3rem;
    }
  }
</style>
