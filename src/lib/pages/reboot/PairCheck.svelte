<!-- Draws the pair that the newest files make, or says why they make none. -->
<script lang="ts">
  import { findPairs } from '$lib/domain/crowd/pairs.ts';
  import { summarise, type Summary } from '$lib/domain/crowd/summary.ts';
  import { hasSameId, mightPair, nearestPartner } from '$lib/domain/crowd/unpaired.ts';
  import { fetchIndex } from '$lib/data/client.ts';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import FetchOtherHalf from '$lib/figures/FetchOtherHalf.svelte';
  import MitigationsFigure from '$lib/figures/mitigations/MitigationsFigure.svelte';
  import RunDrop from '$lib/figures/RunDrop.svelte';
  import { linkFiguresTo } from '$lib/figures/chosen/sharing.ts';
  import OwnRunList from '$lib/figures/runs/OwnRunList.svelte';
  import { runDate } from '$lib/domain/text/words.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { several } from '$lib/ui/codec.ts';

  const dropped = control('runs.dropped', several());
  const gallery = new Fetched(fetchIndex);

  const latest = $derived(dropped.value.flatMap((id) => ownRuns.find(id) ?? []));
  const run = $derived(latest.at(-1) ?? ownRuns.all.at(-1));
  // Files that came together are meant for each other, whatever older runs they would pair with.
  const nearest = $derived.by(() => {
    if (!run) return undefined;
    const own = summarise(run);
    if (latest.length > 1) return nearestPartner(own, latest.map(summarise));
    const likely = ownRuns.all.map(summarise).filter((other) => mightPair(own, other));
    const kept = nearestPartner(own, likely);
    if (kept?.reasons.length === 0) return kept;
    const published = gallery.value?.filter((other) => hasSameId(own, other)) ?? [];
    return nearestPartner(own, [...likely, ...published]);
  });
  const partner = $derived(nearest && ownRuns.find(nearest.partner.id));
  const pair = $derived(
    findPairs([...new Set([...latest, run, partner])].filter((each) => !!each))[0]
  );
  const named = ({ name, cpuName, date }: Summary) => `${name ?? cpuName} (${runDate(date)})`;

  linkFiguresTo(() => (pair ? { page: '/result/', name: 'id', runs: [pair.on], pair } : null));
</script>

<RunDrop
  label="Choose both files"
  onruns={(taken) => (dropped.value = taken.map(({ id }) => id))}
/>
<OwnRunList />
<div role="status">
  {#if pair}
    <p class="notice good">
      {named(summarise(pair.on))} and {named(summarise(pair.off))} are a pair.
    </p>
  {:else if nearest?.reasons.length === 0}
    <FetchOtherHalf half={nearest.partner} />
  {:else if run && nearest}
    <div class="notice bad">
      <b>{named(summarise(run))} does not pair with {named(nearest.partner)}.</b>
      <ul>
        {#each nearest.reasons as reason (reason)}<li>{reason}</li>{/each}
      </ul>
    </div>
  {:else if run && (gallery.value || gallery.failed)}
    <p class="notice">{named(summarise(run))} is its machine’s only run here. Now add the other.</p>
  {/if}
</div>
{#if pair}<MitigationsFigure run={pair.on} {pair} />{/if}

<style>
  ul {
    margin-top: 0.3rem;
    padding-left: 1.2rem;
  }
</style>
