<script lang="ts">
  import type { Pair } from '$lib/domain/crowd/pairs.ts';
  import { fetchRun } from '$lib/data/client.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import PairBreakdowns from './PairBreakdowns.svelte';
  import PairCopies from './PairCopies.svelte';

  const { pair }: { pair: Pair } = $props();

  // The explainer carries its pairs without their sweeps.
  const whole = async (run: Run): Promise<Run> =>
    Object.keys(run.result.sweeps).length ? run : ((await fetchRun(run.id)) ?? run);
</script>

<div class="detail">
  {#await Promise.all([whole(pair.on), whole(pair.off)])}
    <p class="muted">Loading…</p>
  {:then [on, off]}
    <PairBreakdowns on={on.result} off={off.result} />
    <PairCopies on={on.result} off={off.result} />
    <p class="muted">
      The runs: <a href={resultLink(on.id)}>mitigations on</a> and
      <a href={resultLink(off.id)}>mitigations off</a>.
    </p>
  {:catch}
    <p class="notice bad">These runs could not be fetched. Close this and open it to try again.</p>
  {/await}
</div>

<style>
  .detail {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem;
    margin-block: 0.4rem;
    padding: 0.4rem 0 0.2rem clamp(0.6rem, 2vw, 1.1rem);
    border-left: 2px solid var(--rule);
  }
  p {
    margin: 0;
    font-size: var(--text-xs);
  }
</style>
