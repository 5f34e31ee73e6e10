<script lang="ts">
  import { causesOf } from '$lib/domain/crowd/explained.ts';
  import type { Summary } from '$lib/domain/crowd/summary.ts';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { pairingOf } from '$lib/data/other-half.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { replaceable } from '$lib/data/stand-ins.svelte.ts';
  import { allEntries } from '$lib/domain/crowd/listing/entries.ts';
  import Avoidable from '$lib/figures/breakdown/Avoidable.svelte';
  import BreakdownFigure from '$lib/figures/breakdown/BreakdownFigure.svelte';
  import CopyCurveFigure from '$lib/figures/copy/CopyCurveFigure.svelte';
  import FetchOtherHalf from '$lib/figures/FetchOtherHalf.svelte';
  import MitigationsFigure from '$lib/figures/mitigations/MitigationsFigure.svelte';
  import { linkFiguresTo } from '$lib/figures/chosen/sharing.ts';
  import StandingFigure from '$lib/figures/standing/StandingFigure.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import Effect from './Effect.svelte';

  interface Props {
    run: Run;
    /** The runs on the form. */
    batch: Run[];
    index: Summary[] | null;
  }
  const { run: chosen, batch: onForm, index }: Props = $props();

  const run = $derived(replaceable(chosen));
  const batch = $derived(onForm.map(replaceable));

  const fetched = new Fetched(async () => {
    const published = ownRuns.all.filter(({ id }) => !ownRuns.isPrivate(id));
    return { id: run.id, ...(await pairingOf(run, index ?? [], [...batch, ...published])) };
  });
  const pairing = $derived(fetched.value?.id === run.id ? fetched.value : null);
  const pair = $derived(pairing?.pair);

  linkFiguresTo(() => ({ page: '/result/', name: 'id', runs: [run], pair }));
  const causes = $derived(
    causesOf([run, ...batch, ...(pair ? [pair.on, pair.off] : [])], index ?? [], ownRuns.reference)
  );
</script>

{#if index}
  <Effect {run} {batch} {index} />
{:else}
  <p class="notice">
    The gallery could not be fetched, so we cannot say what this run would change.
  </p>
{/if}
{#if pairing?.unfetched}<FetchOtherHalf half={pairing.unfetched} />{/if}
{#if pair}<MitigationsFigure {run} {causes} {pair} />{/if}
{#if index}<StandingFigure {run} entries={allEntries(ownRuns.all, index, ownRuns.reference)} />{/if}
<BreakdownFigure runs={[run]} {causes}><Avoidable {run} {causes} /></BreakdownFigure>
<CopyCurveFigure {run} {causes} {pair} />
