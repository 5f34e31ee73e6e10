<!-- The frame of every figure: its finding, the picture, where it came from, and the numbers. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import DataTable from './DataTable.svelte';
  import { getFigureNote } from './figure-context.ts';
  import FigureLink from './FigureLink.svelte';
  import { enlarge, FullScreen } from './full-screen.svelte.ts';
  import type { Table } from './types.ts';

  interface Props {
    /** The figure's anchor and its `data-figure`. */
    name: string;
    title: string;
    table?: Table;
    controls?: Snippet;
    /** One sentence. */
    caption?: Snippet;
    /** Machine, basis and citations, shown with the table on request. */
    sources?: Snippet;
    children?: Snippet;
  }
  const { name: id, title, table, controls, caption, sources, children }: Props = $props();

  const note = getFigureNote();
  const screen = new FullScreen();
  const isSlide = $derived(screen.presented() === id);
  const filling = $derived(screen.vacated !== null || isSlide);
  let element: HTMLElement;
  let disclosed = $state(false);
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && screen.leave(element)} />

{#snippet details()}
  {#if sources}<div class="sources">{@render sources()}</div>{/if}
  {#if table}<DataTable {table} label={title} />{/if}
{/snippet}

{#snippet contents()}
  {title}
  {note()}
  {@render controls?.()}
  {@render children?.()}
  {@render caption?.()}
  {@render details()}
{/snippet}

{#if screen.vacated}<div class="wide" style={screen.vacated.style}></div>{/if}
<figure
  {id}
  data-figure={id}
  aria-labelledby="{id}-title"
  class={{ filling }}
  bind:this={element}
  onfullscreenchange={() => document.fullscreenElement || screen.leave(element)}
  {@attach filling && ((figure) => enlarge(figure, isSlide))}
>
  <div class="top">
    <p class="title" id="{id}-title">{title}</p>
    <FigureLink {id} {contents} />
    {#if !filling}
      <button
        type="button"
        class="tool screen-only"
        aria-label="Save as SVG"
        title="Save as SVG"
        onclick={async () => (await import('./svg/save.ts')).saveFigure(element, title)}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M8 1v9M4 6.5l4 4 4-4M2 14.25h12" />
        </svg>
      </button>
    {/if}
    {#if !isSlide}<button
        type="button"
        class="tool screen-only"
        aria-label="Fill the screen"
        aria-pressed={filling}
        title="Fill the screen"
        onclick={() => (filling ? screen.leave(element) : screen.enter(element))}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={filling ? 'M3 3l10 10M13 3L3 13' : 'M2 6V2h4m4 0h4v4m0 4v4h-4m-4 0H2v-4'} />
        </svg>
      </button>{/if}
  </div>
  {#if note()}<p class="notice">{note()}</p>{/if}
  {#if controls}<div class="controls">{@render controls()}</div>{/if}
  <div>{@render children?.()}</div>
  {#if caption || sources || table}
    <figcaption>
      {@render caption?.()}
      {#if sources || table}
        <details class="screen-only" bind:open={disclosed}>
          <summary>{sources ? (table ? 'Sources and numbers' : 'Sources') : 'The numbers'}</summary>
          <!-- A table is drawn only when opened, or tables would be most of a page's elements. -->
          {#if disclosed}{@render details()}{:else}<noscript>{@render details()}</noscript>{/if}
        </details>
      {/if}
    </figcaption>
  {/if}
</figure>

<style>
  figure {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1rem;
    margin: 2.25rem 0;
    padding: clamp(0.9rem, 3vw, 1.75rem);
    border: 1px solid var(--rule);
    border-radius: 0.75rem;
    background: var(--surface);
    color: var(--ink);
    font: var(--text-s) / 1.35 var(--sans);
    font-variant-numeric: tabular-nums;
    /* Gives each figure a layer of its own, so that one which moves does not repaint the others. */
    isolation: isolate;
  }
  @media (width < 34rem) {
    figure {
      margin-inline: calc(-1 * var(--gutter));
      padding-inline: var(--gutter);
      border-inline: 0;
      border-radius: 0;
    }
  }
  /* A phone takes too long to lay out two dozen figures before it shows the first. */
  @media screen and (pointer: coarse) {
    :global([data-asleep]) figure {
      content-visibility: auto;
      contain-intrinsic-height: auto 32rem;
    }
  }
  .filling {
    --plot-height: calc(var(--plot-pixels, 288) * 1px);
    position: fixed;
    inset: 0 0 var(--below-slide, 0);
    z-index: 10;
    grid-auto-rows: max-content;
    align-content: safe center;
    gap: 0.75rem;
    margin: 0;
    padding: 1rem max(1rem, 3vw);
    border: 0;
    border-radius: 0;
    overflow: auto;
    overscroll-behavior: contain;
  }
  .filling > :not(figcaption) {
    zoom: var(--zoom);
  }
  .filling > figcaption {
    zoom: max(1, var(--zoom) * 0.7);
  }
  .filling details {
    display: none;
  }
  .notice {
    margin: 0;
  }
  .controls:not(:has(*)) {
    display: none;
  }
  .top {
    display: flex;
    align-items: flex-start;
  }
  .title {
    flex: 1;
    min-width: 0;
    margin: 0 0.5rem 0 0;
    font-size: clamp(1.0625rem, 1rem + 0.4vw, 1.25rem);
    font-weight: 650;
    line-height: 1.25;
    text-wrap: pretty;
  }
  .top :global(.tool) {
    display: grid;
    place-items: center;
    width: 1.75rem;
    height: 1.75rem;
    padding: 0;
    border: 0;
    border-radius: 0.3rem;
    background: none;
    color: var(--muted);
    font-size: 1.1rem;
    text-decoration: none;
  }
  .top :global(.tool:hover) {
    background: var(--sunken);
  }
  svg {
    width: 0.9rem;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
  }
  figcaption {
    color: var(--muted);
    font-size: var(--text-xs);
  }
  figcaption :global(a) {
    color: inherit;
  }
  .sources {
    margin-bottom: 0.6rem;
  }
  summary {
    width: fit-content;
    padding-block: 0.35rem;
  }
</style>
