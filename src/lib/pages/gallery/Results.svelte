<!-- Every result that the search finds, to filter, sort, compare and download. -->
<script lang="ts">
  import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { counted } from '$lib/domain/text/units.ts';
  import CompareBar from './CompareBar.svelte';
  import Downloads from './Downloads.svelte';
  import EntryTable from './EntryTable.svelte';
  import Filters from './Filters.svelte';
  import { applyFilters, type Facet } from './filters.ts';
  import { sortEntries } from './sorting.ts';
  import { NO_FILTERS, type Change, type GalleryState } from './state.ts';

  interface Props {
    runs: Entry[];
    cited: Entry[];
    facets: Facet[];
    isFound: (entry: Entry) => boolean;
    probe: string;
    state: GalleryState;
    change: Change;
  }
  const { runs, cited, facets, isFound, probe, state, change }: Props = $props();

  // Apart, so that neither a filter nor the cited figures sort the runs again.
  const { sort, descending, unit } = $derived(state);
  const sorted = $derived(sortEntries(runs, { sort, descending, unit }));
  const foundRuns = $derived(sorted.filter(isFound));
  const found = $derived(foundRuns.concat(sortEntries(cited, state).filter(isFound)));
  const { matching, disturbed } = $derived(applyFilters(found, state));
  const isNarrowed = $derived(Object.keys(NO_FILTERS).some((key) => state[key as 'q']));
</script>

<Filters {facets} {state} {change} />
<div class="controls small">
  <span role="status" class="muted">
    {counted(matching.length, 'result')}{state.q.trim() && ` for “${state.q.trim()}”`}.
    {#if matching.length > 1}Tick two to six runs to compare them.{/if}
  </span>
  {#if isNarrowed}
    <button type="button" class="text-button screen-only" onclick={() => change(NO_FILTERS)}>
      Show everything
    </button>
  {/if}
  {#if disturbed > 0}
    <label class="screen-only">
      <input
        type="checkbox"
        checked={state.disturbed}
        onchange={() => change({ disturbed: !state.disturbed })}
      />
      Show disturbed runs ({disturbed})
    </label>
  {/if}
</div>
{#if matching.length > 0}<div class="table">
    <EntryTable entries={matching} {state} {change} />
  </div>{/if}
<CompareBar ids={state.pick} onclear={() => change({ pick: [], page: state.page })} />
<Downloads entries={matching} {probe} />

<style>
  /* A control above it need not wait for its layout. The padding leaves room for focus rings. */
  .table {
    margin-inline: -0.25rem;
    padding: 0.25rem;
    content-visibility: auto;
    contain-intrinsic-height: auto 70rem;
  }
</style>
