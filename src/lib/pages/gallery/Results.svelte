<!-- Every result that the search finds, to filter, sort, compare and download. -->
<script lang="ts">
  import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { counted } from '$lib/domain/text/units.ts';
  import CompareBar from './CompareBar.svelte';
  import Downloads from './Downloads.svelte';
  import EntryTable from './EntryTable.svelte';
  import Filters from './Filters.svelte';
  import { isHidden, type Facet } from './filters.ts';
  import { machineRows, machinesIn } from './sorting.ts';
  import { NO_FILTERS, type Change, type GalleryState } from './state.ts';

  interface Props {
    rows: Entry[];
    facets: Facet[];
    probe: string;
    state: GalleryState;
    change: Change;
  }
  const { rows, facets, probe, state, change }: Props = $props();

  // Each is derived on its own, so that ticking a run or turning a page does not sort again.
  const { sort, descending, unit, disturbed: showsDisturbed } = $derived(state);
  const disturbed = $derived(rows.filter(isHidden).length);
  const matching = $derived(showsDisturbed ? rows : rows.filter((row) => !isHidden(row)));
  const unsorted = $derived(machinesIn(matching, unit));
  const machines = $derived(machineRows(matching, { sort, descending, unit }, unsorted));
  const isNarrowed = $derived(Object.keys(NO_FILTERS).some((key) => state[key as 'q']));
</script>

<Filters {facets} {state} {change} />
<div class="controls small">
  <span role="status" class="muted">
    {counted(matching.length, 'result')} from {counted(
      machines.length,
      'machine'
    )}{state.q.trim() && ` for “${state.q.trim()}”`}.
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
    <EntryTable {machines} {state} {change} />
  </div>{/if}
<CompareBar ids={state.pick} onclear={() => change({ pick: [], page: state.page })} />
<Downloads entries={machines.flatMap(({ runs }) => runs)} {probe} />

<style>
  /* The controls above need not wait for the table's layout. The padding leaves room for focus rings. */
  .table {
    margin-inline: -0.25rem;
    padding: 0.25rem;
    content-visibility: auto;
    contain-intrinsic-height: auto 70rem;
  }
</style>
