<!-- The first screen: the number, and under it what makes it up on each machine. -->
<script lang="ts">
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import type { CitedBeside } from '$lib/domain/crowd/listing/recent.ts';
  import BreakdownFigure from '$lib/figures/breakdown/BreakdownFigure.svelte';
  import type { View } from '$lib/figures/chosen/view.ts';
  import { answerOf } from './answer.ts';

  const { view, beside }: { view: View; beside: CitedBeside[] } = $props();
  const { isRounded, time, equals, range, rule } = $derived(answerOf(view));
  const advice = new Fetched(() =>
    view.isOwn ? import('$lib/figures/breakdown/Avoidable.svelte') : null
  );
</script>

<div class="answer">
  <p class="time">
    {#if isRounded}<small>About</small>{/if}
    <b data-headline>{time}</b>
  </p>
  <p>
    {#if equals}That is <b>{equals}</b>.{/if}
    {range}
    <small>For a request to Linux that does almost nothing: {rule}.</small>
  </p>
</div>
<div class="bars">
  <BreakdownFigure
    runs={view.rows}
    causes={view.causes}
    cited={beside}
    subject={view.isOwn ? view.run : undefined}
  >
    {#if advice.value}<advice.value.default run={view.run} causes={view.causes} />{/if}
  </BreakdownFigure>
</div>

<style>
  .answer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 2.25rem;
  }
  p {
    flex: 1 1 20rem;
    margin: 0;
    font-size: clamp(1.0625rem, 0.95rem + 0.5vw, 1.3125rem);
    line-height: 1.3;
  }
  small {
    display: block;
    margin-top: 0.2rem;
    font-size: var(--text-s);
  }
  .time {
    flex: none;
    font-size: clamp(3.25rem, 2.3rem + 4vw, 5.25rem);
    letter-spacing: -0.03em;
    line-height: 1;
  }
  .time small {
    display: inline;
    font-size: 0.4em;
    letter-spacing: 0;
  }
  .bars > :global(figure:not(.filling)) {
    margin-block: 1.25rem;
  }
</style>
