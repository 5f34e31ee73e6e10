<!-- Steps through the explainer's own figures, each covering the window. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { ROUTE } from '$lib/figures/lecture-route.ts';
  import { address } from '$lib/ui/address.svelte.ts';

  interface Props {
    /** From 1; setting it to 0 ends the lecture. */
    slide: number;
    onshow: (figure: string | null) => void;
  }
  let { slide = $bindable(), onshow }: Props = $props();

  const STEPS: Record<string, number> = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
  const USES_ARROWS = 'input, select, textarea, [role="slider"]';

  const at = $derived(Math.min(Math.round(slide), ROUTE.length));
  const stop = $derived(ROUTE[at - 1]);
  const step = (by: number) => (slide = Math.max(1, Math.min(ROUTE.length, at + by)));

  /** With the focus on the figure, Tab goes to its controls and the arrows to the lecture. */
  function focusFigure(): void {
    const figure = stop && document.getElementById(stop.figure);
    figure?.setAttribute('tabindex', '-1');
    figure?.focus({ preventScroll: true });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Escape') slide = 0;
    const by = STEPS[event.key];
    const isTaken = event.key.startsWith('Arrow') && (event.target as Element).closest(USES_ARROWS);
    if (!by || isTaken || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    step(by);
  }

  function onclick({ detail, target }: MouseEvent): void {
    const byPointer = detail > 0;
    if (byPointer && !(target as Element).closest('select, nav')) setTimeout(focusFigure);
  }

  $effect(() => {
    onshow(stop?.figure ?? null);
    const controls = stop?.controls;
    if (controls) untrack(() => address.change(controls, true));
    void tick().then(focusFigure);
  });
  $effect(() => () => {
    onshow(null);
    if (document.fullscreenElement) void document.exitFullscreen();
  });
</script>

<!-- Captured, so that a slider with the focus does not take a clicker's Page Down for itself. -->
<svelte:window onkeydowncapture={onkeydown} {onclick} />

<div class="backdrop" aria-hidden="true">
  <p>{stop?.topic}</p>
  <small>If no figure appears, the chosen run did not measure this.</small>
</div>
<nav class="lecture" aria-label="Lecture">
  <button type="button" class="button" aria-label="Previous figure" onclick={() => step(-1)}>
    ←
  </button>
  <button type="button" class="button" aria-label="Next figure" onclick={() => step(1)}>→</button>
  <span role="status">{at} of {ROUTE.length} · {stop?.topic}</span>
  {#if document.fullscreenEnabled}
    <button
      type="button"
      class="button"
      onclick={() => document.documentElement.requestFullscreen()}
    >
      Full screen
    </button>
  {/if}
  <button type="button" class="button" onclick={() => (slide = 0)}>End</button>
</nav>

<style>
  :global(html:has(.lecture)) {
    --below-slide: 2.75rem;
    overflow: hidden;
  }
  /* What is hidden cannot be reached by Tab, or by a screen reader. */
  :global(body:has(.lecture)) {
    visibility: hidden;
  }
  .backdrop,
  nav,
  :global(body:has(.lecture) :is(figure.filling, dialog)) {
    visibility: visible;
  }
  :global(html:has(.lecture) figure:focus) {
    outline: 0;
  }
  .backdrop {
    position: fixed;
    inset: 0;
    z-index: 9;
    align-content: center;
    background: var(--surface);
    color: var(--muted);
    text-align: center;
  }
  p {
    font-size: var(--text-l);
  }
  nav {
    position: fixed;
    inset: auto 0 0;
    z-index: 11;
    display: flex;
    align-items: center;
    gap: 0.4rem;
    height: var(--below-slide);
    padding-inline: max(0.5rem, 3vw);
    background: var(--sunken);
  }
  .button {
    min-height: 2rem;
    white-space: nowrap;
  }
  span {
    flex: 1;
    overflow: hidden;
    padding-left: 0.5rem;
    color: var(--muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
