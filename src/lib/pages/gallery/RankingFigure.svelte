<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
  import {
    fastestFirst,
    rankAlone,
    rankCited,
    type Rank
  } from '$lib/domain/crowd/listing/ranking.ts';
  import { HEADLINE } from '$lib/domain/result/headline.ts';
  import { groupProbes } from '$lib/domain/result/probe-groups.ts';
  import { probeLabel } from '$lib/domain/result/probes.ts';
  import { UNITS } from '$lib/domain/text/units.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import Ranking from '$lib/figures/standing/Ranking.svelte';
  import { rankTable } from '$lib/figures/standing/rows.ts';
  import { link } from '$lib/ui/links.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { rankingTitle, type SearchAnswer } from './findings.ts';
  import type { Change, GalleryState } from './state.ts';

  interface Props {
    ranks: Rank[];
    own: Entry[];
    cited: Entry[];
    answer: SearchAnswer | null;
    probes: string[];
    state: GalleryState;
    change: Change;
  }
  const { ranks, own, cited, answer, probes, state, change }: Props = $props();

  const { probe, unit, cited: showsCited } = $derived(state);
  const citedRanks = $derived(rankCited(cited, unit));
  // A sandbox's figure says nothing of its CPU, and would squeeze the other bars.
  const drawable = $derived(own.filter((run) => run[unit] && run.environment !== 'sandbox'));
  const shown = $derived(
    fastestFirst([
      ...ranks,
      ...drawable.map((run) => rankAlone(run, unit)),
      ...(showsCited ? citedRanks : [])
    ])
  );
  const isPicked = ({ entry }: Rank) =>
    answer !== null && [...answer.cores, answer.nearest].includes(entry.core);
</script>

<Figure
  name="ranking"
  title={rankingTitle(ranks, probe, unit) +
    (shown.length > ranks.length && ranks.length > 0 ? ', in the gallery’s runs' : '')}
  table={rankTable(shown, unit)}
>
  <search class="screen-only">
    <input
      type="search"
      aria-label="Find a CPU or a cloud instance"
      placeholder="Find yours: 7950X, Graviton, c7i…"
      value={state.q}
      oninput={({ currentTarget }) => change({ q: currentTarget.value }, state.q !== '')}
    />
    <label>
      <input
        type="checkbox"
        checked={showsCited}
        disabled={probe !== HEADLINE}
        onchange={() => change({ cited: !showsCited })}
      />
      Add cited figures
    </label>
    <p role="status">
      {answer?.text}
      {#if answer?.isWanted}
        {#if !showsCited && citedRanks.some(({ entry }) => answer.cores.includes(entry.core))}
          <button type="button" class="text-button" onclick={() => change({ cited: true })}>
            Show what others published
          </button>, or <a href={link('/submit/')}>measure it</a>.
        {:else}<a href={link('/submit/')}>Measure it</a>.{/if}
      {/if}
    </p>
  </search>

  <Ranking ranks={shown} {unit} {isPicked} />

  <div class="controls screen-only">
    <label>
      <span class="muted">Cost of</span>
      <select
        value={probe}
        onchange={({ currentTarget }) => change({ probe: currentTarget.value })}
      >
        {#each groupProbes([HEADLINE, ...probes]) as { heading, ids } (heading)}
          <optgroup label={heading}>
            {#each ids as id (id)}<option value={id}>{probeLabel(id)}</option>{/each}
          </optgroup>
        {/each}
      </select>
    </label>
    <Segmented label="Unit" options={UNITS} value={unit} onchange={(unit) => change({ unit })} />
  </div>

  {#snippet caption()}
    Each bar is a typical run, listed with the mitigations that it runs{probe === HEADLINE
      ? '; its length is measured and its split estimated'
      : ''}{showsCited ? '; cited figures use other calls and methods' : ''}.
  {/snippet}
  {#snippet sources()}
    <BasisTag basis="measured" /> Each bar’s length. Its name leads to the run. Disturbed and sandboxed
    runs are left out, as are those with mitigations off. <BasisTag basis="estimated" /> Its split by
    cause: <a href={link('/method/#validation')}>how we know</a>.
  {/snippet}
</Figure>

<style>
  search {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 1.25rem;
    margin-bottom: 0.75rem;
  }
  [type='search'] {
    flex: 0 1 24rem;
  }
  p {
    width: 100%;
    min-height: 1.5rem;
    margin: 0;
    overflow-wrap: anywhere;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    white-space: nowrap;
  }
  .controls {
    margin-top: 1rem;
  }
  select {
    width: 13rem;
  }
</style>
