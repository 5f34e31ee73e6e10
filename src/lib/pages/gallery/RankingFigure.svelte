<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import { valueLabel } from '$lib/domain/crowd/listing/dimensions.ts';
  import { HEADLINE } from '$lib/domain/result/headline.ts';
  import { groupProbes } from '$lib/domain/result/probe-groups.ts';
  import { probeLabel } from '$lib/domain/result/probes.ts';
  import { UNITS } from '$lib/domain/text/units.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import Ranking from '$lib/figures/standing/Ranking.svelte';
  import { rankTable } from '$lib/figures/standing/rows.ts';
  import { link } from '$lib/ui/links.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { filtersIn } from './filters.ts';
  import { rankingTitle } from './findings.ts';
  import { NO_FILTERS, type Change, type GalleryState } from './state.ts';
  import type { View } from './view.ts';

  interface Props {
    view: View;
    probes: string[];
    state: GalleryState;
    change: Change;
  }
  const { view, probes, state, change }: Props = $props();

  const { ranks, picked, finding } = $derived(view);
  const { probe, unit } = $derived(state);
  const filters = $derived(filtersIn(state).map((key) => valueLabel(key, state[key])));
</script>

<Figure name="ranking" title={rankingTitle(ranks, probe, unit)} table={rankTable(ranks, unit)}>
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
        checked={state.cited}
        disabled={probe !== HEADLINE}
        onchange={() => change({ cited: !state.cited })}
      />
      Add cited figures of all CPUs
    </label>
    <p role="status">
      {#if filters.length > 0}
        Filtered to {filters.join(', ')}.
        <button type="button" class="text-button" onclick={() => change(NO_FILTERS)}>
          Show everything
        </button>
      {/if}
      {finding?.text}
      {#if finding?.isWanted}<a href={link('/submit/')}>Measure it</a>.{/if}
    </p>
  </search>

  <Ranking {ranks} {unit} isPicked={(rank) => picked.includes(rank)} />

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
    A solid bar is a typical run, listed with the mitigations that it runs{probe === HEADLINE
      ? ' and split by estimate; a hollow bar is cited, and was timed by another method'
      : ''}.
  {/snippet}
  {#snippet sources()}
    <BasisTag basis="measured" /> Each bar’s length. Its name leads to the run. Disturbed and sandboxed
    runs are left out, as are those with mitigations off unless you ask for them. <BasisTag
      basis="estimated"
    /> Its split by cause: <a href={link('/method/#validation')}>how we know</a>.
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
