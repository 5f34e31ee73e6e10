<script lang="ts">
  import type { Overview } from '$lib/domain/crowd/overview.ts';
  import { presentFigure } from '$lib/charts/full-screen.svelte.ts';
  import RunDrop from '$lib/figures/RunDrop.svelte';
  import type { Traces } from '$lib/figures/call-path/traces.ts';
  import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between } from '$lib/ui/codec.ts';
  import Later from '$lib/ui/Later.svelte';
  import { link } from '$lib/ui/links.ts';
  import Introduction from '../chapters/0-introduction.svx';
  import Ending from '../chapters/9-ending.svx';
  import { CHAPTERS, type ChapterComponent } from './chapters.ts';
  import { Choice, setChoice } from '$lib/figures/chosen/choice.svelte.ts';
  import Contents from './Contents.svelte';
  import MachineBar from './MachineBar.svelte';
  import MachineNotices from '$lib/figures/chosen/MachineNotices.svelte';
  import Opening from './Opening.svelte';

  interface Props {
    overview: Overview;
    published: PublishedSource[];
    traces: Traces;
    chapters: ChapterComponent[];
  }
  const { overview, chapters, ...data }: Props = $props();

  // svelte-ignore state_referenced_locally (the page's data never changes)
  const choice = setChoice(new Choice(overview));
  const fetched: ChapterComponent[] = $state([]);
  const isStale = $derived(choice.view?.run.id !== choice.firstView?.run.id);

  const slide = control('lecture.slide', between(1, Infinity, 0));
  const isLecturing = $derived(slide.value > 0);
  let presented: string | null = $state(null);
  presentFigure(() => presented);
</script>

<h1>What does a system call cost?</h1>

{#if choice.view}
  <Opening view={choice.view} published={data.published} />
  <MachineBar />
  <div class="prose introduction">
    <Introduction />
    <nav aria-label="Contents"><Contents /></nav>
  </div>
  {#each CHAPTERS as chapter, index (chapter.id)}
    <section class="prose" aria-labelledby={chapter.id} data-chapter>
      <h2 id={chapter.id}><a href="#{chapter.id}"><span>{index + 1}</span> {chapter.title}</a></h2>
      <Later
        class="prose"
        now={isStale || isLecturing || (chapters.length > 0 && !import.meta.env.SSR)}
        load={chapters[index]
          ? undefined
          : async () => (fetched[index] = (await chapter.load()).default)}
      >
        {const Chapter = $derived(chapters[index] ?? fetched[index])}
        <Chapter view={choice.view} {data} />
      </Later>
    </section>
  {/each}
  <section class="prose"><Ending /></section>
  {#if isLecturing}
    {#await import('../lecture/Lecture.svelte') then { default: Lecture }}
      <Lecture bind:slide={slide.value} onshow={(figure) => (presented = figure)} />
    {/await}
  {/if}
{:else}
  <div class="empty">
    <p>
      This page draws every number from a real measurement, and it has none yet.
      <a href={link('/submit/')}>Measure your machine and add the first result</a>: it takes a
      minute. If you already have a result file, you can read with it now; it stays in your browser.
    </p>
    <RunDrop label="Choose a result file" onruns={(runs) => choice.chooseLast(runs)} />
    <MachineNotices />
  </div>
{/if}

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
</style>
