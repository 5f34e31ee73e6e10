<script lang="ts">
  import { onMount } from 'svelte';
  import { fetchPublished } from '$lib/data/client.ts';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { ALL_DIMENSIONS } from '$lib/domain/crowd/listing/dimensions.ts';
  import { publishedEntries } from '$lib/domain/crowd/listing/published-entries.ts';
  import { rankMeasured } from '$lib/domain/crowd/listing/ranking.ts';
  import { HEADLINE } from '$lib/domain/result/headline.ts';
  import { counted } from '$lib/domain/text/units.ts';
  import { Collection } from '$lib/figures/runs/collection.svelte.ts';
  import LoadFailed from '$lib/figures/runs/LoadFailed.svelte';
  import { isPrivate, linkFiguresTo, linkRemark } from '$lib/figures/chosen/sharing.ts';
  import { address } from '$lib/ui/address.svelte.ts';
  import Later from '$lib/ui/Later.svelte';
  import Page from '$lib/ui/Page.svelte';
  import type { Built } from './built.ts';
  import { firstView } from './findings.ts';
  import { applyFilters, facetsOf } from './filters.ts';
  import KernelsFigure from './KernelsFigure.svelte';
  import OwnFiles from './OwnFiles.svelte';
  import RankingFigure from './RankingFigure.svelte';
  import { galleryCodec, type Change } from './state.ts';
  import { viewOf } from './view.ts';
  import Wanted from './Wanted.svelte';

  const { built }: { built: Built } = $props();

  const asked = $derived(galleryCodec.read(address.parameters ?? {}));
  const change: Change = (changes, replace) =>
    address.change(galleryCodec.write({ page: 1, ...changes }), replace);

  const collection = new Collection(() => asked.probe);
  const { probe, entries: runs } = $derived(collection.timed);
  const first = $derived(collection.ready ? firstView(collection.entries) : built.first);

  // A reader who only looks is sent neither the names of products nor the older cited figures.
  const isTyping = $derived(asked.q.trim() !== '');
  const wantsCited = $derived(isTyping || asked.cited);
  const search = new Fetched(() => (isTyping ? import('$lib/domain/crowd/listing/find.ts') : null));
  const published = new Fetched(() =>
    wantsCited ? fetchPublished().then(publishedEntries) : null
  );
  // The table is far down the page, so it is drawn in a task of its own, after the ranking.
  const table = new Fetched(() => (collection.ready ? import('./Results.svelte') : null));
  const failed = $derived([collection, search, published, table].find((each) => each.failed));

  const recent = $derived(probe === HEADLINE ? built.recent : []);
  const allCited = $derived((probe === HEADLINE && published.value) || recent);
  const cited = $derived(asked.cited ? allCited : recent);
  const searched = $derived(runs.concat(allCited));
  const listed = $derived(runs.concat(cited));
  const runFacets = $derived(facetsOf(runs));
  const facets = $derived(facetsOf(cited, runFacets));
  const find = $derived((published.value && search.value?.findCpus) ?? null);
  // Text is compared by value, so the runs are ranked again only for a new unit or filter.
  const chosen = $derived(JSON.stringify(asked, ['unit', ...ALL_DIMENSIONS]));
  const scope = $derived(JSON.parse(chosen));
  const measured = $derived(rankMeasured(applyFilters(runs, scope), scope.unit));
  const q = $derived(asked.q);
  const view = $derived(
    collection.ready ? viewOf({ listed, searched }, { ...scope, q }, find, measured) : built.view
  );

  // A link's view is shown once all that it needs has arrived, so that the page does not jump.
  const isComplete = $derived(
    !!table.value &&
      probe === collection.probe &&
      !(wantsCited && !published.value) &&
      !(isTyping && !find)
  );
  let isOpening = $state(false);
  onMount(() => (isOpening = location.hash.includes('=')));
  $effect(() => {
    if (!address.parameters || !(isComplete || failed)) return;
    // One frame is laid out unseen, so that the scroll position has settled too.
    requestAnimationFrame(() => requestAnimationFrame(() => (isOpening = false)));
  });

  const remark = $derived(linkRemark(collection.shared));
  linkFiguresTo(() => ({
    name: 'shared',
    runs: [...ownRuns.all.filter(isPrivate), ...collection.shared],
    rest: { label: 'the gallery’s results', cleared: { pick: [] } }
  }));
</script>

<Page
  title="How fast is a system call on your CPU?"
  description="The measured cost of a system call on each CPU and kernel, with every result to filter, compare and download."
>
  {#snippet lead()}
    One benchmark, {counted(first.machines, 'machine')} so far.
  {/snippet}

  {#if remark}<p class="notice">{remark}</p>{/if}
  {#if failed}<LoadFailed retry={failed.retry} />{/if}
  <div class={['view', { isOpening }]} aria-busy={isOpening}>
    <RankingFigure
      {view}
      probes={collection.probes}
      state={{ ...asked, probe, unit: collection.ready ? asked.unit : 'ns' }}
      {change}
    />
    <Later>
      <KernelsFigure lines={[...first.lines, ...built.citedLines]} traced={built.traced} />
    </Later>
    <Wanted {...first.wanted} />

    <h2 id="explore">Every machine</h2>
    <div class={{ waiting: !table.value }} data-live={!!table.value && !isOpening}>
      {#if table.value}<table.value.default
          rows={view.rows}
          {facets}
          {probe}
          state={asked}
          {change}
        />{/if}
      <noscript><p>The table needs JavaScript.</p></noscript>
    </div>
    <OwnFiles
      onforget={(ids) => change({ pick: asked.pick.filter((id) => !ids.includes(id)) }, true)}
    />
  </div>
</Page>

<style>
  .view > :global(figure:first-child) {
    margin-top: 0;
  }
  .isOpening {
    opacity: 0;
  }
  .isOpening :global(*) {
    transition: none !important;
  }
  /* This keeps what follows out of sight, so that the table does not shift it on arriving. */
  @media (scripting: enabled) {
    .waiting {
      min-height: 100vh;
    }
  }
</style>
