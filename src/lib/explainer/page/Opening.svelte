<!-- The first screen's answer: the chosen machine's number, its bar, and the others beside it. -->
<script lang="ts">
  import { formatCycles, formatTime } from '$lib/analysis/units.ts';
  import BreakdownBar from '$lib/figures/BreakdownBar.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { hasCycles } from '$lib/result/cycles.ts';
  import { headlineOf } from '$lib/result/headline.ts';
  import type { View } from '../view.ts';
  import Range from './Range.svelte';

  const { view }: { view: View } = $props();
  const headline = $derived(headlineOf(view.run.result));
</script>

<div class="opening">
  <div>
    <p class="answer">
      <b data-tone="crossing" data-headline>{formatTime(headline.ns)}</b>
      <span>
        {hasCycles(view.run.result) ? `or ${formatCycles(headline.cycles)}, ` : ''}to do almost
        nothing
      </span>
    </p>
    <BreakdownBar result={view.run.result} height="2rem" />
    <p class="source"><RunSource run={view.run} /></p>
  </div>
  <Range {view} />
</div>

<style>
  .opening {
    display: grid;
    align-items: start;
    gap: 0.5rem 2.5rem;
    margin-bottom: 1.5rem;
  }
  @media (width >= 52rem) {
    .opening {
      grid-template-columns: 5fr 6fr;
    }
  }
  .opening > :global(*) {
    min-width: 0;
  }
  .opening > :global(figure:not(.filling)) {
    gap: 0.75rem;
    margin-block: 0;
    padding-block: 1.1rem 0.6rem;
  }
  .answer {
    margin-bottom: 1.1rem;
  }
  b {
    display: block;
    font-size: clamp(4rem, 3rem + 5vw, 6.5rem);
    letter-spacing: -0.035em;
    line-height: 1;
  }
  span {
    font: var(--text-l) / 1.3 var(--serif);
  }
  .source {
    margin-top: 0.7rem;
    color: var(--muted);
    font-size: var(--text-s);
  }
  .source :global(a) {
    color: inherit;
  }
</style>
