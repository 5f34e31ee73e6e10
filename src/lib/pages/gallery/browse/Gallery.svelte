<script lang="ts">
  import { formatNumber } from '$lib/domain/text/units.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { isPrivate, linkFiguresTo, linkRemark } from '$lib/figures/sharing/subject.ts';
  import { address } from '$lib/ui/address.svelte.ts';
  import Later from '$lib/ui/Later.svelte';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';
  import Answers from '../answers/Answers.svelte';
  import type { TracedCount } from '../answers/by-trace.ts';
  import { Collection } from '$lib/figures/runs/collection.svelte.ts';
  import CompareBar from '../table/CompareBar.svelte';
  import Downloads from '../table/Downloads.svelte';
  import EntryTable from '../table/EntryTable.svelte';
  import Filters from './Filters.svelte';
  import LoadFailed from '$lib/figures/runs/LoadFailed.svelte';
  import OverviewFigure from '../overview/OverviewFigure.svelte';
  import OwnFiles from './OwnFiles.svelte';
  import Questions from './Questions.svelte';
  import { DEFAULT_STATE, galleryCodec, readState, writeState, type Change } from './state.ts';
  import { galleryFacts, galleryView, type FirstView } from './view.ts';
  import { counted } from '$lib/domain/crowd/words.ts';

  const { first }: { first: FirstView & { traced?: TracedCount[] } } = $props();

  const collection = new Collection(() => probe);

  const search = $derived(writeState(galleryCodec.read(address.parameters ?? {})));
  const asked = $derived(readState(search));
  const probe = $derived(asked.probe);
  const entries = $derived(collection.entriesFor(probe));

  // Until the data for a state has arrived, the last view stays, starting with the prerendered one.
  let last: FirstView['shown'] | undefined;
  const { view, state } = $derived.by(() => {
    if (entries) last = { state: asked, view: galleryView(entries, asked) };
    return last ?? first.shown;
  });
  const facts = $derived(collection.ready ? galleryFacts(collection.entries) : first.facts);
  const waiting = $derived(!entries && search !== '' && !collection.failed);

  // A first live view unlike the prerendered one replaces it whole, so that nothing is pushed about.
  let opening: boolean | undefined;
  const replaced = $derived.by(() => {
    if (entries) opening ??= JSON.stringify(view) !== JSON.stringify(first.shown.view);
    return opening ?? false;
  });

  // A view that was asked for, by a link or from the answers, is brought into sight.
  let explore: HTMLElement;
  $effect(() => {
    const hasAnchor = /^#[^&=]+(&|$)/.test(location.hash);
    if (search && !hasAnchor && explore.getBoundingClientRect().top > innerHeight / 2)
      explore.scrollIntoView();
  });

  const remark = $derived(linkRemark(collection.shared));
  drawnFrom(() => ['machine', probe]);
  linkFiguresTo(() => ({
    name: 'shared',
    runs: [...ownRuns.all.filter(isPrivate), ...collection.shared],
    rest: { label: 'the gallery’s results', cleared: { mine: [], pick: [] } }
  }));

  const change: Change = (changes, replace) =>
    address.change(galleryCodec.write({ page: 1, ...changes }), replace);
</script>

<Page
  title="Which machines make syscalls expensive?"
  description="The measured cost of a system call by CPU, kernel and environment, with every result to filter, compare and download."
>
  {#snippet lead()}
    {#if facts.runs === 0}
      No machine has been measured here yet. <a href={link('/submit/')}>
        Add the first result
      </a>{#if facts.figures}, or start from the {counted(facts.figures, 'figure')} that others have published{/if}.
    {:else}
      {counted(facts.runs, 'run')} of one benchmark on
      {facts.machines === 1
        ? 'one machine so far'
        : counted(facts.machines, 'machine')}{#if facts.figures}, beside {counted(
          facts.figures,
          'figure'
        )} from papers and posts{/if}.
      <a href={link('/submit/')}>Add your machine</a>.
    {/if}
  {/snippet}

  <Answers {...facts.answers} traced={first.traced ?? []} />
  <h2 id="explore" bind:this={explore}>Ask your own question</h2>
  <Questions questions={facts.questions} {search} />
  {#if remark}<p class="notice">{remark}</p>{/if}
  <Later now={search !== '' || ownRuns.all.length > 0}>
    {#key replaced}
      {#if collection.failed}<LoadFailed retry={collection.retry} />{/if}
      <div class={{ waiting }} aria-busy={waiting} data-live={entries !== null}>
        <OverviewFigure
          {view}
          {state}
          {change}
          machines={facts.machines}
          probes={collection.ready ? collection.probes : first.probes}
        />
        <Filters facets={view.facets} disturbedCount={view.disturbedCount} state={asked} {change} />
        <p class="small muted" role="status">
          {#if view.table.total > 0}
            {formatNumber(view.table.total)} in this view.
            {#if view.table.rows.some((entry) => !entry.citation)}Tick two to six to compare them.{/if}
          {:else if search}
            No result matches this view.
            <button type="button" class="text-button" onclick={() => change(DEFAULT_STATE)}>
              Show everything
            </button>
          {/if}
        </p>
        {#if view.table.total > 0}<EntryTable table={view.table} {state} {change} />{/if}
        <CompareBar ids={asked.pick} onclear={() => change({ pick: [], page: asked.page })} />
        <Downloads {entries} {state} />
      </div>
    {/key}
  </Later>
  <OwnFiles
    onforget={(ids) => change({ pick: asked.pick.filter((id) => !ids.includes(id)) }, true)}
  />
</Page>

<style>
  .waiting {
    opacity: 0.4;
    transition: opacity 0.15s 0.2s;
  }
  p {
    margin-bottom: 0.25rem;
  }
</style>
