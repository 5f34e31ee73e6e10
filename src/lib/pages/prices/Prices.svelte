<script lang="ts">
  import type { View } from '$lib/figures/chosen/view.ts';
  import PriceFigure from '$lib/figures/prices/PriceFigure.svelte';
  import CopyButton from '$lib/ui/CopyButton.svelte';
  import { link } from '$lib/ui/links.ts';
  import { asMarkdown } from './markdown.ts';

  const { view }: { view: View } = $props();

  // The fragment is left out, because it may name a private run.
  const markdown = () => asMarkdown(view, location.origin + location.pathname);
</script>

<div class="sheet">
  <PriceFigure {view} isFull />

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
      <b>
        The share counts both <a href="{link('/')}#why-machines-differ">kinds of mitigation</a>:
      </b>
      those paid once a call, and those paid at every return or indirect branch, which we count in
      <a href={link('/traces/')}>a trace</a>. A ≥ marks an operation where we could not count them
      all.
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
