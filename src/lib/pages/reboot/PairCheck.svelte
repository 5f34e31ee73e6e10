<!-- Draws the pair that the newest files make, or says why they make none. -->
<script lang="ts">
  import { findPairs } from '$lib/domain/crowd/pairs.ts';
  import { summarise } from '$lib/domain/crowd/summary.ts';
  import { mightPair, nearestPartner } from '$lib/domain/crowd/unpaired.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import MitigationsFigure from '$lib/figures/mitigations/MitigationsFigure.svelte';
  import RunDrop from '$lib/figures/RunDrop.svelte';
  import { linkFiguresTo } from '$lib/figures/chosen/sharing.ts';
  import OwnRunList from '$lib/figures/runs/OwnRunList.svelte';
  import { runTitle } from '$lib/figures/runs/run-title.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { runDate } from '$lib/domain/text/words.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { several } from '$lib/ui/codec.ts';

  const dropped = control('runs.dropped', several());

  const latest = $derived(dropped.value.flatMap((id) => ownRuns.find(id) ?? []));
  const run = $derived(latest.at(-1) ?? ownRuns.all.at(-1));
  // Files that came together are meant for each other, whatever older runs they would pair with.
  const nearest = $derived.by(() => {
    if (!run) return undefined;
    const own = summarise(run);
    const together = latest.length > 1;
    const others = (together ? latest : ownRuns.all).map((each) => summarise(each));
    return nearestPartner(
      own,
      others.filter((other) => together || mightPair(own, other))
    );
  });
  const partner = $derived(nearest && ownRuns.find(nearest.partner.id));
  const pair = $derived(
    findPairs([...new Set([...latest, run, partner])].filter((each) => !!each))[0]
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
  {:else if run && partner}
    <div class="notice bad">
      <b>{named(run)} does not pair with {named(partner)}.</b>
      <ul>
        {#each nearest?.reasons as reason (reason)}<li>{reason}</li>{/each}
      </ul>
    </div>
  {:else if run}
    <p class="notice">{named(run)} is its machine’s only run here. Now add the other.</p>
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
