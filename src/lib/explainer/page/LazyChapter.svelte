<!--
  A chapter whose HTML is prerendered but whose script loads only once the reader starts to move or
  chooses another machine. Svelte hydrates a page all at once, so each chapter is its own small app.
-->
<script lang="ts">
  import { flushSync, getAllContexts, hydrate, onMount, unmount } from 'svelte';
  import type { View } from '../view.ts';
  import type { Chapter, ChapterComponent } from './chapters.ts';
  import { render } from './server-render.ts';

  interface Props {
    chapter: Chapter;
    /** Given on the server, and whenever the page holds no prerendered chapters. */
    Loaded: ChapterComponent | undefined;
    view: View;
    /** What the prerendered HTML shows. */
    firstView: View | null;
  }
  const { chapter, Loaded, view, firstView }: Props = $props();

  const context = getAllContexts();

  /** In the browser this is a placeholder, in whose place hydration keeps the server's HTML. */
  function prerender(): string {
    const options = { props: { view }, context, idPrefix: chapter.id };
    return `<div class="prose">${render && Loaded ? render(Loaded, options).body : ''}</div>`;
  }

  let holder: HTMLElement | undefined = $state();
  let wanted = $state(false);
  let awake = $state(false);
  let failed = $state(false);
  let app: Promise<Record<string, unknown> | undefined> | undefined;

  async function wake(target: Element) {
    const { default: component } = await chapter.load();
    // Hydration needs the view that the HTML was made from; the chosen one follows at once.
    const props = {
      get view() {
        return awake ? view : (firstView ?? view);
      }
    };
    const woken = hydrate(component, { target, props, context });
    flushSync();
    awake = true;
    return woken;
  }

  $effect(() => {
    const target = holder?.firstElementChild;
    if (target && (wanted || view.run.id !== firstView?.run.id)) {
      app ??= wake(target).catch(() => void (failed = true));
    }
  });

  const want = (): boolean => (wanted = true);

  onMount(() => {
    if (holder && holder.getBoundingClientRect().top < innerHeight) want();
    return () => app?.then((woken) => woken && unmount(woken));
  });
</script>

<svelte:window onscroll={want} onpointerdown={want} onkeydown={want} />

{#if Loaded && !import.meta.env.SSR}
  <Loaded {view} />
{:else}
  {#if failed}
    <p class="notice bad" role="alert">
      This chapter’s script did not load, so it is frozen on the default machine. Reload the page.
    </p>
  {/if}
  <div class="prose" bind:this={holder} data-prerendered data-asleep={awake ? undefined : ''}>
    <!-- svelte-ignore hydration_html_changed -->
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- Svelte's own output, already escaped -->
    {@html prerender()}
  </div>
{/if}
