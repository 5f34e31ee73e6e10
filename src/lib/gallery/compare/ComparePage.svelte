<script lang="ts">
  import { offerSaving } from '$lib/charts/saving.ts';
  import { fetchRun } from '$lib/data/client.ts';
  import Later from '$lib/ui/Later.svelte';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';
  import { Collection } from '../crowd/collection.svelte.ts';
  import { Fetched } from '../fetched.svelte.ts';
  import LoadFailed from '../runs/LoadFailed.svelte';
  import Missing from '../runs/Missing.svelte';
  import PrivateDrop from '../PrivateDrop.svelte';
  import { Query } from '../query.svelte.ts';
  import { MOST_COMPARED } from '../browse/state.ts';
  import BreakdownsFigure from './BreakdownsFigure.svelte';
  import CopyCurvesFigure from './CopyCurvesFigure.svelte';
  import CoreShare from './CoreShare.svelte';
  import Differences from './Differences.svelte';
  import Picker from './Picker.svelte';
  import ProbeRatios from './ProbeRatios.svelte';
  import RunList from './RunList.svelte';
  import { readCompareState, writeCompareState, type CompareState } from './state.ts';

  offerSaving();
  const query = new Query();
  const collection = new Collection();
  const asked = $derived(readCompareState(query.search ?? ''));
  const fetched = new Fetched(
    () => (query.search === null ? null : asked.ids.slice(0, MOST_COMPARED).join()),
    (ids) =>
      Promise.all(
        ids
          .split(',')
          .filter(Boolean)
          .map(async (id) => ({ id, run: await fetchRun(id) }))
      )
  );

  const runs = $derived(fetched.value?.flatMap(({ run }) => run ?? []) ?? []);
  const missing = $derived(fetched.value?.filter(({ run }) => !run) ?? []);
  const ids = $derived(runs.map(({ id }) => id));
  const results = $derived(runs.map(({ result }) => result));

  const change = (changes: Partial<CompareState>, replace = false) =>
    query.go(writeCompareState({ ...asked, ...changes }), replace);

  function add(more: string[]) {
    // A file may be the very one that the link names, and then the address stays as it is.
    const kept = asked.ids.filter((id) => ids.includes(id) || more.includes(id));
    change({ ids: [...kept, ...more.filter((id) => !kept.includes(id))] });
    fetched.retry();
  }
</script>

<Page
  title="Compare"
  description="Two to six runs side by side: where the time goes, and what differs between the machines."
>
  {#if fetched.failed}<LoadFailed retry={fetched.retry} />{/if}
  {#if fetched.value}
    {#each missing as { id } (id)}<Missing {id} entries={collection.entries} />{/each}
    {#if asked.ids.length > MOST_COMPARED}
      <p class="notice">
        Only the first {MOST_COMPARED} of these {asked.ids.length} results are shown.
      </p>
    {/if}
    <RunList {runs} onchange={(ids) => change({ ids })} />

    {#if results[0] && results[1]}
      <BreakdownsFigure {runs} unit={asked.unit} onunit={(unit) => change({ unit })} />
      {#if runs.length === 2}
        <h2>How much of a core is that?</h2>
        <CoreShare
          before={results[0]}
          after={results[1]}
          rate={asked.rate}
          onrate={(rate) => change({ rate }, true)}
        />
      {/if}
      <Later>
        <CopyCurvesFigure {runs} source={asked.copy} onsource={(copy) => change({ copy })} />
      </Later>
      <Later>
        <h2>What differs between the machines</h2>
        <Differences {results} />
        <h2>Probe by probe</h2>
        <ProbeRatios {results} unit={asked.unit} />
      </Later>
    {/if}

    <section class={['screen-only', { first: runs.length < 2 }]} aria-labelledby="add">
      <h2 id="add">{['Choose a result', 'Compare it with'][runs.length] ?? 'Add another'}</h2>
      {#if runs.length === MOST_COMPARED}
        <p>Six is the most that can be compared. Remove one to make room.</p>
      {:else if collection.ready}
        <Picker entries={collection.entries} {ids} onpick={(id) => add([id])} />
        <PrivateDrop onruns={(dropped) => add(dropped.map(({ id }) => id))} />
        <p class="small elsewhere">
          Or tick results in <a href={link('/gallery/')}>the gallery</a>.
        </p>
      {:else if collection.failed}
        <LoadFailed retry={() => collection.load()} />
      {/if}
    </section>
  {/if}
  <noscript><p>Comparing needs JavaScript.</p></noscript>
</Page>

<style>
  .first h2 {
    margin-top: 1rem;
  }
  .elsewhere {
    margin-top: 1rem;
  }
</style>
