<script lang="ts">
  import { afterNavigate, replaceState } from '$app/navigation';
  import { page } from '$app/state';
  import type { Overview } from '$lib/analysis/overview.ts';
  import type { PublishedSource } from '$lib/result/published-schema.ts';
  import DropZone from '$lib/ui/DropZone.svelte';
  import { link } from '$lib/ui/links.ts';
  import Introduction from '../chapters/0-introduction.svx';
  import Ending from '../chapters/9-ending.svx';
  import { CHAPTERS, type ChapterComponent } from './chapters.ts';
  import { Choice, setChoice } from './choice.svelte.ts';
  import Contents from './Contents.svelte';
  import LazyChapter from './LazyChapter.svelte';
  import MachineBar from './MachineBar.svelte';
  import Opening from './Opening.svelte';

  interface Props {
    overview: Overview;
    published: PublishedSource[];
    chapters: ChapterComponent[];
  }
  const { overview, published, chapters }: Props = $props();

  // svelte-ignore state_referenced_locally (the page's data never changes)
  const choice = setChoice(new Choice(overview, published, showInAddress));
  let dragging = $state(false);

  /** A private file has no address that would work for anyone else. */
  function showInAddress(id: string | null): void {
    const url = new URL(location.href);
    if (id) url.searchParams.set('machine', id);
    else url.searchParams.delete('machine');
    replaceState(url, page.state);
  }

  afterNavigate(() => choice.start(new URLSearchParams(location.search).get('machine')));

  function ondragover(event: DragEvent): void {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files'))
      return void (dragging = false);
    event.preventDefault();
    dragging = true;
  }

  function ondrop(event: DragEvent): void {
    dragging = false;
    if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    choice.drop([...event.dataTransfer.files]);
  }
</script>

<svelte:window {ondragover} {ondrop} ondragleave={() => (dragging = false)} />

<h1>What does a system call cost?</h1>

{#if choice.view}
  <Opening view={choice.view} />
  <MachineBar />
  <div class="prose introduction">
    <Introduction />
    <nav aria-label="Contents"><Contents /></nav>
  </div>
  {#each CHAPTERS as chapter, index (chapter.id)}
    <section class="prose" aria-labelledby={chapter.id}>
      <h2 id={chapter.id}><a href="#{chapter.id}"><span>{index + 1}</span> {chapter.title}</a></h2>
      <LazyChapter
        {chapter}
        Loaded={chapters[index]}
        view={choice.view}
        firstView={choice.firstView}
      />
    </section>
  {/each}
  <section class="prose"><Ending /></section>
{:else}
  <div class="empty">
    <p>
      This page draws every number from a real measurement, and it has none yet.
      <a href={link('/submit/')}>Measure your machine and add the first result</a>: it takes a
      minute. If you already have a result file, you can read with it now; it stays in your browser.
    </p>
    <DropZone label="Choose a result file" onfiles={(files) => choice.drop(files)} />
    {#if choice.problem}<p class="notice bad" role="alert">{choice.problem}</p>{/if}
  </div>
{/if}

{#if dragging}<p class="dropping">Drop a result to read with it. It stays in your browser.</p>{/if}

<style>
  h1 {
    margin-block: clamp(1rem, 5vw, 3.5rem) clamp(1rem, 3vw, 2rem);
  }
  .introduction {
    margin-top: 2rem;
  }
  nav {
    margin-top: 1.5rem;
    padding-block: 0.8rem;
    border-block: 1px solid var(--rule);
  }
  h2 a {
    color: inherit;
    text-decoration: none;
  }
  h2 span {
    margin-right: 0.2em;
    color: var(--muted);
    font-weight: 350;
  }
  .empty {
    max-width: var(--column);
  }
  .dropping {
    position: fixed;
    inset: auto 1rem 1rem;
    z-index: 20;
    margin: 0;
    padding: 1rem;
    border-radius: var(--radius);
    background: var(--ink);
    color: var(--paper);
    text-align: center;
    pointer-events: none;
  }
</style>
