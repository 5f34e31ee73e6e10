<!-- A question to try before the figure that answers it. Scrolling on skips it. -->
<script lang="ts">
  import { percent } from '$lib/charts/axes.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { verdict, type Question } from './guess.ts';

  const { question }: { question: Question } = $props();

  let power: number | undefined = $state();
  let revealed = $state(false);

  const [low, high] = $derived([Math.log2(question.min), Math.log2(question.max)]);
  // Starting in the middle would often give the answer away.
  const chosen = $derived(power ?? low);
  const answerAt = $derived(
    Math.max(0, Math.min(1, (Math.log2(question.answer) - low) / (high - low)))
  );
</script>

<div class="guess screen-only" role="group" aria-label="Guess first">
  <p><span>Guess first</span> {question.text}</p>
  <div class="controls">
    <div class="scale">
      <Slider
        label="Your guess:"
        text={question.format(2 ** chosen)}
        value={chosen}
        min={low}
        max={high}
        step={question.step}
        oninput={(value) => (power = value)}
      />
      <div class="answer" aria-hidden="true">
        {#if revealed}<i style:left={percent(answerAt * 100)}></i>{/if}
      </div>
    </div>
    <button type="button" class="button" onclick={() => (revealed = !revealed)}>
      {revealed ? 'Hide' : 'Reveal'}
    </button>
  </div>
  <p class="verdict" aria-live="polite">
    {#if revealed}
      <b>{question.format(question.answer)}.</b>
      {power === undefined ? '' : verdict(2 ** power, question.answer)}
    {:else}
      <span class="muted">Or just read on.</span>
    {/if}
  </p>
</div>

<style>
  .guess {
    margin-block: 1.75rem;
    padding: 1.1rem 1.25rem;
    border-radius: 0.75rem;
    background: var(--sunken);
  }
  p:first-child {
    margin-bottom: 0.6rem;
    font-weight: 600;
  }
  p:first-child span {
    display: block;
    color: var(--muted);
    font-size: var(--text-xs);
  }
  .scale {
    flex: 1;
  }
  .button {
    min-width: 5rem;
  }
  .answer {
    position: relative;
    height: 0.5rem;
    margin-inline: 0.5rem;
  }
  i {
    position: absolute;
    bottom: 0.2rem;
    border: 0.45rem solid transparent;
    border-bottom-color: var(--crossing);
    transform: translateX(-50%);
  }
  .verdict {
    margin: 0;
    font-size: var(--text-s);
  }
  b {
    color: var(--crossing-text);
  }
</style>
