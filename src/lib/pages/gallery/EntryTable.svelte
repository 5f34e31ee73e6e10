<script lang="ts">
  import { groups } from 'd3-array';
  import { SvelteMap } from 'svelte/reactivity';
  import { counted, formatNumber } from '$lib/domain/text/units.ts';
  import EntryRow from './EntryRow.svelte';
  import type { MachineRow } from './sorting.ts';
  import { SORTS, type Change, type GalleryState } from './state.ts';
  import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { capitalised } from '$lib/domain/text/words.ts';
  import { MOST_COMPARED } from '$lib/figures/runs/links.ts';

  interface Props {
    machines: MachineRow[];
    state: GalleryState;
    change: Change;
  }
  const { machines, state, change }: Props = $props();

  const PAGE_SIZE = 20;
  const SOURCES = {
    private: 'Your files, seen only by you',
    measured: 'Measured with syscost',
    published: 'Cited: open one for its source and caveats'
  };

  const pages = $derived(Math.ceil(machines.length / PAGE_SIZE));
  const page = $derived(Math.min(state.page, pages));
  const rows = $derived(machines.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE));
  const toggled = (id: string) =>
    state.pick.includes(id) ? state.pick.filter((other) => other !== id) : [...state.pick, id];

  // The reader's own machines start open, and so do those of a search that has left only a few.
  const FEW = 2;
  const opened = new SvelteMap<string, boolean>();
  const isOpen = ({ machine, source }: Entry) =>
    opened.get(source + machine) ?? (source === 'private' || machines.length <= FEW);

  const rowProps = (entry: Entry) => ({
    entry,
    unit: state.unit,
    picked: state.pick.includes(entry.id),
    full: state.pick.length >= MOST_COMPARED,
    onpick: () => change({ pick: toggled(entry.id), page }, true)
  });

  let element: HTMLElement;
  function turnTo(next: number) {
    change({ page: next });
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }
</script>

<table aria-label="Results" bind:this={element}>
  <thead>
    <tr>
      <th scope="col" class="pick"><span class="visually-hidden">Compare</span></th>
      {#each SORTS as sort (sort)}
        {const sorted = $derived(state.sort === sort)}
        <th
          scope="col"
          class={sort}
          aria-sort={sorted ? (state.descending ? 'descending' : 'ascending') : undefined}
        >
          <button
            type="button"
            onclick={() => change({ sort, descending: sorted && !state.descending })}
          >
            {capitalised(sort)}<span aria-hidden="true">
              {sorted ? (state.descending ? ' ↓' : ' ↑') : ''}
            </span>
          </button>
        </th>
      {/each}
    </tr>
  </thead>
  {#each groups(rows, ({ typical }) => typical.source) as [source, same] (source)}
    <tbody data-source={source}>
      <tr class="source"><th scope="rowgroup" colspan="7">{SOURCES[source]}</th></tr>
      {#each same as { typical, runs } (typical.machine)}
        {const open = $derived(runs.length > 1 && isOpen(typical))}
        <EntryRow {...rowProps(typical)}>
          {#if runs.length > 1}
            <button
              type="button"
              class="text-button"
              aria-expanded={open}
              onclick={() => opened.set(source + typical.machine, !open)}
            >
              {counted(runs.length, typical.citation ? 'figure' : 'run')}
            </button>
          {/if}
        </EntryRow>
        {#each open ? runs : [] as run (run.id)}<EntryRow {...rowProps(run)} isRun />{/each}
      {/each}
    </tbody>
  {/each}
</table>

{#if pages > 1}
  <nav class="controls screen-only" aria-label="Pages of results">
    <button type="button" class="button" disabled={page === 1} onclick={() => turnTo(page - 1)}>
      Previous
    </button>
    <span class="small muted">Page {formatNumber(page)} of {formatNumber(pages)}</span>
    <button type="button" class="button" disabled={page === pages} onclick={() => turnTo(page + 1)}>
      Next
    </button>
  </nav>
{/if}

<style>
  table {
    table-layout: fixed;
  }
  .pick {
    width: 1.75rem;
  }
  .kernel {
    width: 13%;
  }
  .mitigations {
    width: 28%;
  }
  .environment {
    width: 13%;
  }
  .date,
  .cost {
    width: 10%;
  }
  .cost {
    padding-right: 0;
    text-align: right;
  }
  thead button {
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    white-space: nowrap;
  }
  thead button:hover,
  [aria-sort] {
    color: var(--ink);
  }
  [aria-expanded] {
    display: block;
    min-height: 1.5rem;
    color: var(--muted);
    text-decoration: none;
    font-size: var(--text-xs);
  }
  [aria-expanded]::before {
    content: '▶ ' / '';
  }
  [aria-expanded='true']::before {
    content: '▼ ' / '';
  }
  .source th {
    padding-top: 1.1rem;
    border-color: var(--neutral);
    font-weight: 650;
  }
  [data-source='published'] .source th {
    border-bottom-style: dashed;
  }
  nav {
    justify-content: center;
    margin-top: 1rem;
  }
  @media (width < 44rem) {
    table,
    thead,
    tbody,
    .source,
    .source th {
      display: block;
    }
    thead tr {
      display: flex;
      flex-wrap: wrap;
      gap: 0 0.6rem;
      justify-content: space-between;
    }
    thead th[scope] {
      width: auto;
      padding: 0;
      border: 0;
    }
    .pick {
      position: absolute;
    }
  }
</style>
