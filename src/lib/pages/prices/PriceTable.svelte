<script lang="ts">
  import { setAxes } from '$lib/charts/axes.ts';
  import Ticks from '$lib/charts/Axis.svelte';
  import StripMarks from '$lib/charts/StripMarks.svelte';
  import type { View } from '$lib/figures/chosen/view.ts';
  import { axisOf, type Price } from '$lib/figures/prices/prices.ts';
  import { HEADINGS, rateText, shareText } from './columns.ts';

  const { view, prices }: { view: View; prices: Price[] } = $props();

  const x = $derived(axisOf(prices));
  // prettier-ignore
  setAxes({ get x() { return x; }, get y() { return x; } });

  const isWords = (text: string) => !/\d/.test(text);
</script>

<div class="list">
  <div class="behind" aria-hidden="true"><Ticks of="x" grid /></div>
  <table>
    <thead>
      <tr>
        <th scope="col">Operation</th>
        <th scope="col" class="time">{view.isOwn ? 'Latency' : 'Median latency'}</th>
        <td class="track" aria-hidden="true"><div class="above"><Ticks of="x" /></div></td>
        <th scope="col" class="share">{HEADINGS.share}</th>
        <th scope="col" class="rate">{HEADINGS.rate}</th>
      </tr>
    </thead>
    <tbody>
      {#each prices as price (price.id)}
        {const share = $derived(shareText(view, price))}
        {const rate = $derived(rateText(price))}
        <tr>
          <th scope="row">{price.label} <small>{price.note}</small></th>
          <td class={['time', { emphasis: price.emphasis }]}>
            {price.text}
            {#if price.remark}<small>{price.remark}</small>{/if}
          </td>
          <td class="track" aria-hidden="true"><StripMarks row={price} piled={false} /></td>
          <td class={['share', { words: isWords(share) }]}>{share}</td>
          <td class={['rate', { words: isWords(rate) }]}>{rate}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .list {
    position: relative;
    container-type: inline-size;
    margin-bottom: 1.5rem;
  }
  .behind {
    position: absolute;
    inset: 0;
  }
  table,
  thead,
  tbody {
    position: relative;
    display: block;
    line-height: 1.15;
  }
  thead {
    background: var(--surface);
  }
  tr {
    display: grid;
    grid-template-areas: 'label time share rate' 'track track track track';
    grid-template-columns: minmax(0, 1fr) 3.75rem 4.75rem 5rem;
    border-bottom: 1px solid var(--rule);
  }
  th,
  td {
    align-content: center;
    padding: 0.3rem 0 0;
    border: 0;
    background: var(--surface);
  }
  thead th {
    align-content: end;
    padding: 0 0 0.4rem;
  }
  thead .rate {
    padding-left: 0.75rem;
  }
  .track {
    grid-area: track;
    padding: 0;
    background: none;
  }
  .above {
    --neutral: transparent;
    position: relative;
    margin-bottom: 1.6rem;
  }
  tbody .track {
    margin-block: -3px;
  }
  .time,
  .share,
  .rate {
    text-align: right;
  }
  .emphasis {
    font-weight: 650;
  }
  .words {
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 400;
  }
  small {
    display: block;
  }
  @container (width >= 48rem) {
    .behind {
      inset-inline: 23.75rem 13rem;
    }
    tr {
      grid-template-areas: 'label time track share rate';
      grid-template-columns: 15.5rem 7.25rem minmax(0, 1fr) 6.25rem 5.75rem;
    }
    tbody :is(th, td) {
      padding-top: 0;
      background: none;
    }
    tr .track {
      align-content: end;
      margin: 0 1rem;
    }
    small {
      display: inline;
    }
    td.time {
      display: flex;
      flex-direction: row-reverse;
      align-items: center;
      justify-content: space-between;
    }
  }
  @media print {
    .list {
      --text-xs: 0.75rem;
    }
  }
</style>
