<script lang="ts">
  import type { View } from '$lib/figures/chosen/view.ts';
  import { ALL } from '$lib/domain/cost/operations.ts';
  import PriceFigure from '$lib/figures/prices/PriceFigure.svelte';
  import { pricesOf } from '$lib/figures/prices/prices.ts';
  import CopyButton from '$lib/ui/CopyButton.svelte';
  import { link } from '$lib/ui/links.ts';
  import { asMarkdown } from './columns.ts';
  import PriceTable from './PriceTable.svelte';

  const { view }: { view: View } = $props();

  const prices = $derived(pricesOf(view, ALL));
  // Without the fragment, which may name a private run.
  const markdown = () => asMarkdown(view, prices, location.origin + location.pathname);
</script>

<div class="sheet">
  <PriceFigure {view} {prices}><PriceTable {view} {prices} /></PriceFigure>

  <p class="controls screen-only">
    <CopyButton text={markdown} label="Copy as Markdown" />
    <button type="button" class="button" onclick={() => print()}>Print on one sheet</button>
  </p>

  <ul>
    <li>
      <b>These are floors.</b> Each operation is repeated on one quiet core, with warm caches. Among real
      work, or across cores, it takes longer. A commit depends on the disk, and a virtual disk may answer
      from its host’s cache.
    </li>
    <li>
      <b>The share is an estimate</b> of what the operation’s system calls pay for the mode switch
      and mitigations: their number, times
      <a href="{link('/')}#breakdown">that part of a null call</a>. Mitigations also slow the work
      in between, and page faults, which this leaves out.
    </li>
    <li>
      <b>Below the rate in the last column,</b> an operation takes less than 1% of a core. To find
      your program’s rates, see <a href="{link('/')}#does-it-matter">Does it matter to me?</a>
    </li>
  </ul>
</div>

<style>
  .controls {
    margin-top: -1rem;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: 0.75rem 2rem;
    padding: 0;
    font-size: var(--text-s);
    list-style: none;
  }
  @media print {
    .sheet {
      zoom: 0.82;
    }
    :global(header:has(~ .sheet)) {
      padding: 0 !important;
      zoom: 0.7;
    }
    .sheet > :global(figure) {
      margin-block: 0 1rem;
    }
  }
</style>
