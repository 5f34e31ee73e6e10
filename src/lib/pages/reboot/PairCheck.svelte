<!-- Draws the pair among the reader's runs, or says why the newest has no partner. -->
<script lang="ts">
  import { findPairs, machineKey } from '$lib/domain/crowd/pairs.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import MitigationsFigure from '$lib/figures/mitigations/MitigationsFigure.svelte';
  import RunDrop from '$lib/figures/RunDrop.svelte';
  import { linkFiguresTo } from '$lib/figures/sharing/subject.ts';
  import OwnRunList from '$lib/figures/runs/OwnRunList.svelte';
  import { runTitle } from '$lib/figures/runs/run-title.ts';
  import { runDate } from '$lib/domain/crowd/words.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { partnerOf } from '$lib/pages/submit/partner.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { several } from '$lib/ui/codec.ts';

  const dropped = control('runs.dropped', several());

  const runs = $derived(ownRuns.all);
  const run = $derived(runs.findLast(({ id }) => dropped.value.includes(id)) ?? runs.at(-1));
  const found = $derived(run && partnerOf(run, runs));
  const pair = $derived(
    found && 'pair' in found
      ? found.pair
      : run &&
          findPairs(runs.filter(({ result }) => machineKey(result) === machineKey(run.result)))[0]
  );
  const named = (each: Run) => `${runTitle(each)} (${runDate(each.result.run.date)})`;

  linkFiguresTo(() => (pair ? { page: '/result/', name: 'id', runs: [pair.on], pair } : null));
</script>

<RunDrop
  label="Choose both files"
  onruns={(taken) => (dropped.value = taken.map(({ id }) => id))}
/>
<OwnRunList />
<div role="status">
  {#if pair}
    <p class="notice good">{named(pair.on)} and {named(pair.off)} are a pair.</p>
  {:else if run && found && 'reasons' in found}
    <div class="notice bad">
      <b>{named(run)} does not pair with {named(found.nearest)}.</b>
      <ul>
        {#each found.reasons as reason (reason)}<li>{reason}</li>{/each}
      </ul>
    </div>
  {:else if run}
    <p class="notice">{named(run)} is this machine’s only run here. Now add the other.</p>
  {/if}
</div>
{#if pair}<MitigationsFigure run={pair.on} {pair} />{/if}

<style>
  ul {
    margin-top: 0.3rem;
    padding-left: 1.2rem;
  }
  .notice {
    overflow-wrap: anywhere;
  }
</style>
