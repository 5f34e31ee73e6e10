<script lang="ts" module>
  let moved = $state(false);
  for (const type of import.meta.env.SSR ? [] : ['scroll', 'pointerdown', 'keydown']) {
    addEventListener(type, () => (moved = true), { once: true });
  }

  let lastTurn: Promise<unknown> = Promise.resolve();

  /** Each waiting part wakes in a task and a frame of its own, in the page's order. */
  const nextTurn = (): Promise<unknown> =>
    (lastTurn = lastTurn.then(() => new Promise((resolve) => setTimeout(resolve, 16))));
</script>

<!--
  Puts off the work of what is below the screen until the reader first moves. Until then it shows its
  prerendered HTML, if it has any. Hydrating the whole explainer at once would need twice the script
  that a first load is allowed, and drawing a whole result at once freezes a phone.
-->
<script lang="ts">
  import { flushSync, onMount, type Snippet } from 'svelte';
  import { prerender } from './prerender.ts';

  interface Props {
    /** Fetches the script that the children need. */
    load?: () => Promise<unknown>;
    /** Draws the children at once, without waiting for the reader. */
    now?: boolean;
    class?: string;
    children: Snippet;
  }
  const { load, now = false, class: kind, children }: Props = $props();

  const FOCUSABLE = 'a, button, figure, input, select, summary, textarea';
  let holder: HTMLElement;
  // svelte-ignore state_referenced_locally (only how it starts)
  let awake = $state(now && !load);
  let wanted = $state(false);
  let failed = $state(false);

  const idPrefix = $props.id();

  /** Live elements replace the prerendered ones, so this restores the focus and the scrolling. */
  function wake(): void {
    const all = (selector: string) => [...holder.querySelectorAll<HTMLElement>(selector)];
    const focused = all(FOCUSABLE).findIndex((element) => element === document.activeElement);
    const seen = all('figure').findIndex((figure) => figure.getBoundingClientRect().bottom > 0);
    const topOfSeen = () => all('figure')[seen]?.getBoundingClientRect().top ?? Infinity;
    const top = topOfSeen();
    flushSync(() => (awake = true));
    if (top < innerHeight && topOfSeen() < Infinity) scrollBy(0, topOfSeen() - top);
    const refocused = all(FOCUSABLE)[focused];
    if (refocused && refocused.tabIndex < 0) refocused.tabIndex = -1;
    refocused?.focus({ preventScroll: true });
  }

  const due = $derived(now || moved || wanted);
  $effect(() => {
    if (awake || !due) return;
    Promise.resolve(load?.())
      .then(nextTurn)
      .then(
        () => holder && wake(),
        () => (failed = true)
      );
  });

  const want = () => (wanted = true);

  onMount(() => {
    const namesAnchor = /^#[^=&]+(&|$)/.test(location.hash);
    if (namesAnchor || scrollY > 0) want();
    const observer = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && want());
    observer.observe(holder);
    return () => observer.disconnect();
  });
</script>

<svelte:window onbeforeprint={() => load || wake()} />

{#if failed}
  <p class="notice bad" role="alert">
    This section’s script did not load, so it is frozen on the default machine. Reload the page.
  </p>
{/if}
<div class={kind} data-asleep={awake ? undefined : ''} bind:this={holder}>
  {#if awake}
    {@render children()}
  {:else}
    <!-- eslint-disable svelte/no-at-html-tags, svelte/no-unused-svelte-ignore -- Svelte wrote this HTML. -->
    <!-- svelte-ignore hydration_html_changed -->
    {@html prerender(children, idPrefix)}
  {/if}
</div>
