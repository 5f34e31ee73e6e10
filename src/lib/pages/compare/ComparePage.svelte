<script lang="ts">
  import { fetchRun } from '$lib/data/client.ts';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { cautions, headlineFinding, judgedIn, letter } from '$lib/domain/crowd/comparison.ts';
  import { causesOf } from '$lib/domain/crowd/explained.ts';
  import type { TimeUnit } from '$lib/domain/text/units.ts';
  import BreakdownFigure from '$lib/figures/breakdown/BreakdownFigure.svelte';
  import RunDrop from '$lib/figures/RunDrop.svelte';
  import { linkFiguresTo, linkRemark } from '$lib/figures/chosen/sharing.ts';
  import { claimProgramDrops } from '$lib/figures/workload/given.svelte.ts';
  import YourCalls from '$lib/figures/workload/YourCalls.svelte';
  import { address, control } from '$lib/ui/address.svelte.ts';
  import { oneOf } from '$lib/ui/codec.ts';
  import Later from '$lib/ui/Later.svelte';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';
  import { Collection } from '$lib/figures/runs/collection.svelte.ts';
  import LoadFailed from '$lib/figures/runs/LoadFailed.svelte';
  import Missing from '$lib/figures/runs/Missing.svelte';
  import { idsIn, MOST_COMPARED } from '$lib/figures/runs/links.ts';
  import { runTitle } from '$lib/figures/runs/run-title.ts';
  import CopyCurvesFigure from './CopyCurvesFigure.svelte';
  import Differences from './Differences.svelte';
  import Picker from './Picker.svelte';
  import ProbeRatios from './ProbeRatios.svelte';
  import RunList from './RunList.svelte';

  const collection = new Collection();
  const asked = $derived(idsIn(address.parameters?.ids?.join() ?? ''));
  const wanted = $derived(address.parameters && asked.slice(0, MOST_COMPARED).join());
  const fetched = new Fetched(() => {
    // A dropped file may be the very one that the link names.
    void ownRuns.keptIds;
    const ids = wanted?.split(',').filter(Boolean);
    return ids ? Promise.all(ids.map(async (id) => ({ id, run: await fetchRun(id) }))) : null;
  });

  const runs = $derived(fetched.value?.flatMap(({ run }) => run ?? []) ?? []);
  const missing = $derived(fetched.value?.filter(({ run }) => !run) ?? []);
  const ids = $derived(runs.map(({ id }) => id));
  const results = $derived(runs.map(({ result }) => result));

  const unit = control<TimeUnit>('unit', {
    read: oneOf(['ns', 'cycles']).read,
    get usual() {
      return judgedIn(results, 'ns');
    }
  });

  const remark = $derived(linkRemark(runs));
  /** The runs past the sixth, which move up as others are removed. */
  const waiting = $derived(asked.slice(MOST_COMPARED));

  linkFiguresTo(() => ({ name: 'ids', runs }));
  claimProgramDrops();

  function add(more: string[]) {
    const kept = asked.filter((id) => [...ids, ...waiting, ...more].includes(id));
    address.change({ ids: [...kept, ...more.filter((id) => !kept.includes(id))] });
  }
</script>

<Page
  title="Compare"
  description="Two to six runs side by side: where the time goes, and what differs between the machines."
>
  {#if fetched.failed}<LoadFailed retry={fetched.retry} />{/if}
  {#if fetched.value}
    {#each missing as { id } (id)}<Missing {id} entries={collection.entries} />{/each}
    {#if remark}<p class="notice">{remark}</p>{/if}
    {#if waiting.length > 0}
      <p class="notice">
        Only the first {MOST_COMPARED} of these {asked.length} results are shown. Remove one, and the
        next moves up.
      </p>
    {/if}
    <RunList {runs} onchange={(shown) => address.change({ ids: [...shown, ...waiting] })} />

    {#if runs[0] && runs[1]}
      <BreakdownFigure
        {runs}
        unitControl={unit}
        causes={causesOf(runs, ownRuns.published, ownRuns.reference)}
        labels={runs.map((run, index) => `${letter(index)}: ${runTitle(run)}`)}
        title={(shown) => headlineFinding(results, shown)}
      >
        {#each cautions(results) as caution (caution)}<p>{caution}</p>{/each}
      </BreakdownFigure>
      <YourCalls
        run={runs[0]}
        others={runs}
        nameOf={(run) => letter(runs.indexOf(run))}
        usual="B"
      />
      <Later>
        <CopyCurvesFigure {runs} />
        <h2>What differs between the machines</h2>
        <Differences {results} />
        <h2>Probe by probe</h2>
        <ProbeRatios {results} unit={unit.value} />
      </Later>
    {/if}

    <section class={['screen-only', { first: runs.length < 2 }]} aria-labelledby="add">
      <h2 id="add">{['Choose a result', 'Compare it with'][runs.length] ?? 'Add another'}</h2>
      {#if runs.length === MOST_COMPARED}
        <p>Six is the most that can be compared. Remove one to make room.</p>
      {:else if collection.ready}
        <Later now={runs.length < 2}>
          <Picker entries={collection.entries} {ids} onpick={(id) => add([id])} />
        </Later>
      {:else if collection.failed}
        <LoadFailed retry={collection.retry} />
      {/if}
      <RunDrop onruns={(dropped) => add(dropped.map(({ id }) => id))} />
      <p class="small elsewhere">Or tick results in <a href={link('/gallery/')}>the gallery</a>.</p>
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
