<script lang="ts">
  import { fetchPublished } from '$lib/data/client.ts';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { publishedEntries } from '$lib/domain/crowd/listing/published-entries.ts';
  import { rankedIn, runPerCpu } from '$lib/domain/crowd/listing/ranking.ts';
  import { searchFor } from '$lib/domain/crowd/listing/search.ts';
  import { HEADLINE } from '$lib/domain/result/headline.ts';
  import { counted } from '$lib/domain/text/units.ts';
  import { Collection } from '$lib/figures/runs/collection.svelte.ts';
  import LoadFailed from '$lib/figures/runs/LoadFailed.svelte';
  import { isPrivate, linkFiguresTo, linkRemark } from '$lib/figures/chosen/sharing.ts';
  import { address } from '$lib/ui/address.svelte.ts';
  import Page from '$lib/ui/Page.svelte';
  import { answerSearch, firstView } from './findings.ts';
  import { facetsOf } from './filters.ts';
  import OwnFiles from './OwnFiles.svelte';
  import RankingFigure from './RankingFigure.svelte';
  import Results from './Results.svelte';
  import { galleryCodec, type Change } from './state.ts';
  import Wanted from './Wanted.svelte';

  const { built }: { built: ReturnType<typeof firstView> } = $props();

  const state = $derived(galleryCodec.read(address.parameters ?? {}));
  const change: Change = (changes, replace) =>
    address.change(galleryCodec.write({ page: 1, ...changes }), replace);

  const collection = new Collection(() => state.probe);
  const { probe, entries: runs } = $derived(collection.timed);
  const cpus = $derived(runPerCpu(collection.entries));
  const timedCpus = $derived(probe === HEADLINE ? cpus : runPerCpu(runs));
  const first = $derived(
    collection.ready ? firstView(collection.entries, rankedIn(cpus, 'ns')) : built
  );
  const unit = $derived(collection.ready ? state.unit : 'ns');
  const ranks = $derived(collection.ready ? rankedIn(timedCpus, unit) : built.ranks);

  // Neither the names of products nor the cited figures are sent to a reader who only looks.
  const text = $derived(state.q.trim());
  const isTyping = $derived(text !== '');
  const wantsCited = $derived(isTyping || state.cited);
  const products = new Fetched(() => (isTyping ? import('$lib/domain/machine/products.ts') : null));
  const published = new Fetched(() =>
    wantsCited ? fetchPublished().then(publishedEntries) : null
  );
  const cited = $derived((probe === HEADLINE && published.value) || []);
  const showsCited = $derived(state.cited);
  const entries = $derived(showsCited ? [...runs, ...cited] : runs);
  const runFacets = $derived(facetsOf(collection.entries));
  const facets = $derived(showsCited ? facetsOf(cited, runFacets) : runFacets);

  const isFound = $derived.by(() => {
    const [cores, matches] = [products.value?.coresNamed(text) ?? [], searchFor(text)];
    return (entry: Entry) => cores.includes(entry.core) || matches(entry);
  });
  const answer = $derived(
    isTyping && collection.ready && products.value
      ? answerSearch(text, entries, ranks, unit, products.value)
      : null
  );

  const remark = $derived(linkRemark(collection.shared));
  linkFiguresTo(() => ({
    name: 'shared',
    runs: [...ownRuns.all.filter(isPrivate), ...collection.shared],
    rest: { label: 'the gallery’s results', cleared: { pick: [] } }
  }));
  const failed = $derived([collection, products, published].find((each) => each.failed));
</script>

<Page
  title="How fast is a system call on your CPU?"
  description="The measured cost of a system call on each CPU, with every result to filter, compare and download."
>
  {#snippet lead()}
    One benchmark, {counted(first.machines, 'machine')} so far.
  {/snippet}

  {#if remark}<p class="notice">{remark}</p>{/if}
  {#if failed}<LoadFailed retry={failed.retry} />{/if}
  <div class="first">
    <RankingFigure
      {ranks}
      {cited}
      {answer}
      own={runs.filter(({ source }) => source === 'private')}
      probes={collection.probes}
      state={{ ...state, probe, unit }}
      {change}
    />
  </div>
  <Wanted {...first.wanted} />

  <h2 id="explore">Every result</h2>
  <div class={{ waiting: !collection.ready }} data-live={collection.ready}>
    {#if collection.ready}<Results
        {runs}
        cited={showsCited ? cited : []}
        {facets}
        {isFound}
        {probe}
        {state}
        {change}
      />{/if}
    <noscript><p>The table needs JavaScript.</p></noscript>
  </div>
  <OwnFiles
    onforget={(ids) => change({ pick: state.pick.filter((id) => !ids.includes(id)) }, true)}
  />
</Page>

<style>
  .first :global(figure) {
    margin-top: 0;
  }
  /* Keeps what follows out of sight, so that the table does not shift it on arriving. */
  @media (scripting: enabled) {
    .waiting {
      min-height: 100vh;
    }
  }
</style>
