<script lang="ts">
  import { presentFigure } from '$lib/charts/full-screen.svelte.ts';
  import type { CitedBeside } from '$lib/domain/crowd/listing/recent.ts';
  import type { Overview } from '$lib/domain/crowd/overview.ts';
  import ChosenPage from '$lib/figures/chosen/ChosenPage.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between } from '$lib/ui/codec.ts';
  import Later from '$lib/ui/Later.svelte';
  import Contents from './Contents.svelte';
  import Opening from './Opening.svelte';
  import { SECTIONS, type PageData, type SectionComponent } from './sections.ts';
  import Introduction from './sections/introduction.svx';
  import { claimProgramDrops } from '$lib/figures/workload/given.svelte.ts';

  interface Props {
    overview: Overview;
    beside: CitedBeside[];
    data: PageData;
    sections: SectionComponent[];
  }
  const { overview, beside, data, sections }: Props = $props();

  const fetched: SectionComponent[] = $state([]);
  const slide = control('lecture.slide', between(1, Infinity, 0));
  const isLecturing = $derived(slide.value > 0);
  let presented: string | null = $state(null);
  presentFigure(() => presented);
  claimProgramDrops();
</script>

<h1>What does a system call cost?</h1>

<ChosenPage {overview}>
  {#snippet opening(view)}<Opening {view} {beside} />{/snippet}
  {#snippet contents()}<Contents />{/snippet}
  {#snippet children(view)}
    {const isStale = $derived(view.isOwn || view.run.id !== overview.defaultRun?.id)}
    <div class="prose"><Introduction /></div>
    {#each SECTIONS as { id, title, load }, index (id)}
      <section class="prose" aria-labelledby={id} data-section>
        <h2 {id}><a href="#{id}"><span>{index + 1}</span> {title}</a></h2>
        <Later
          class="prose"
          now={isStale || isLecturing || (sections.length > 0 && !import.meta.env.SSR)}
          load={sections[index] ? undefined : async () => (fetched[index] = (await load()).default)}
        >
          {const Section = $derived(sections[index] ?? fetched[index])}
          <Section {view} {data} />
        </Later>
      </section>
    {/each}
    {#if isLecturing}
      {#await import('./Lecture.svelte') then { default: Lecture }}
        <Lecture bind:slide={slide.value} onshow={(figure) => (presented = figure)} />
      {/await}
    {/if}
  {/snippet}
</ChosenPage>

<style>
  h1 {
    margin-block: clamp(0.5rem, 2.5vw, 1.5rem) 0.75rem;
    font-size: clamp(1.625rem, 1.1rem + 2.2vw, 2.75rem);
    letter-spacing: -0.012em;
  }
  h2 {
    margin-top: 1.6em;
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
</style>
