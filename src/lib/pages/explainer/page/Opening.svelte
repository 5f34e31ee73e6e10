<!-- The first screen's answer: one number only if it is the reader's own, or typical of many. -->
<script lang="ts">
  import { formatCycles, formatTime } from '$lib/domain/text/units.ts';
  import { isShared, ownRuns } from '$lib/data/own-runs.svelte.ts';
  import BreakdownBar from '$lib/figures/breakdown/BreakdownBar.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { hasCycles } from '$lib/domain/result/cycles.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { View } from '$lib/figures/chosen/view.ts';
  import Range from './Range.svelte';
  import { leadingRange } from './range.ts';

  const { view, published }: { view: View; published: any } = $props();
  const headline = $derived(headlineOf(view.run.result));
  const isOwn = $derived(isShared(view.run.id) || ownRuns.all.some(({ id }) => id === view.run.id));
  const range = $derived(isOwn ? null : leadingRange(view.overview, published, headline.ns));
  const inCycles = $derived(
    hasCycles(view.run.result) ? `or ${formatCycles(headline.cycles)}` : ''
  );
</script>

<div class="opening">
  <div>
    {#if range}
      <p class="answer">
        <b class="range" data-tone="crossing">
          {formatTime(range.min)} <small>to</small>
          {formatTime(range.max)}
        </b>
        <span>
          to do almost nothing. The CPU and its clock set the floor, and the kernel’s
          <b data-tone="mitigation">mitigations</b> can multiply it.
        </span>
      </p>
      <p class="followed">
        This page follows one machine, at
        <strong data-headline>{formatTime(headline.ns)}</strong>
        {inCycles}
      </p>
    {:else}
      <p class="answer">
        <b data-tone="crossing" data-headline>{formatTime(headline.ns)}</b>
        <span>{inCycles && `${inCycles}, `}to do almost nothing</span>
      </p>
    {/if}
    <BreakdownBar result={view.run.result} height={range ? '1.25rem' : '2rem'} />
    <p class="source"><RunSource run={view.run} /></p>
  </div>
  <Range {view} {published} isLeading={range !== null} />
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
  .answer > b {
    display: block;
    font-size: clamp(4rem, 3rem + 5vw, 6.5rem);
    letter-spacing: -0.035em;
    line-height: 1;
  }
  .answer > .range {
    margin-bottom: 0.15em;
    font-size: clamp(2.5rem, 1.9rem + 2.8vw, 4rem);
    white-space: nowrap;
  }
  small {
    color: var(--muted);
    font-size: 0.5em;
    font-weight: 400;
    letter-spacing: 0;
  }
  .followed {
    margin-bottom: 0.5rem;
    font-size: var(--text-s);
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
