<!--
  A chapter whose HTML is prerendered but whose script loads only when the reader comes near it, or
  chooses another machine. Svelte hydrates a page all at once, so each chapter is its own small app.
-->
<script lang="ts">
  import { flushSync, getAllContexts, hydrate, mount, onMount, unmount, untrack } from 'svelte';
  import { render } from 'svelte/server';
  import type { View } from '../view.ts';
  import type { Chapter, ChapterComponent } from './chapters.ts';

  interface Props {
    chapter: Chapter;
    /** Given on the server, and when the reader arrives from another of our pages. */
    Loaded: ChapterComponent | undefined;
    view: View;
    /** What the prerendered HTML shows; null if the site has no result to prerender. */
    firstView: View | null;
  }
  const { chapter, Loaded, view, firstView }: Props = $props();

  const context = getAllContexts();
  const prerender = (): string =>
    import.meta.env.SSR && Loaded
      ? `<div class="prose">${render(Loaded, { props: { view }, context, idPrefix: chapter.id }).body}</div>`
      : '';

  let holder: HTMLElement | undefined = $state();
  let near = $state(false);
  let awake = $state(false);
  let failed = $state(false);
  let app: Promise<Record<string, unknown> | undefined> | undefined;

  async function wake(parent: HTMLElement) {
    const { default: component } = await chapter.load();
    const target = parent.firstElementChild;
    // Hydration needs the view that the HTML was made from; the chosen one follows at once.
    const props = {
      get view() {
        return awake ? view : (firstView ?? view);
      }
    };
    const woken = target
      ? hydrate(component, { target, props, context })
      : mount(component, { target: parent, props, context });
    flushSync();
    awake = true;
    return woken;
  }

  $effect(() => {
    if (!holder || (!near && view.run.id === firstView?.run.id)) return;
    const parent = holder;
    app ??= untrack(() => wake(parent)).catch(() => void (failed = true));
  });

  onMount(() => {
    const observer = new IntersectionObserver(
      (entries) => (near ||= entries.some(({ isIntersecting }) => isIntersecting)),
      { rootMargin: '0px' }
    );
    if (holder) observer.observe(holder);
    return () => {
      observer.disconnect();
      app?.then((woken) => woken && unmount(woken));
    };
  });
</script>

{#if Loaded && !import.meta.env.SSR}
  <Loaded {view} />
{:else}
  {#if failed}
    <p class="notice bad" role="alert">
      This chapter’s script did not load, so it is frozen on the default machine. Reload the page.
    </p>
  {/if}
  <div class="prose" bind:this={holder} data-prerendered data-awake={awake || undefined}>
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- Svelte's own output, already escaped -->
    {@html prerender()}
  </div>
{/if}
