<script lang="ts">
  import { groups } from 'd3-array';
  import { formatNumber } from '$lib/domain/text/units.ts';
  import EntryRow from './EntryRow.svelte';
  import {
    MOST_COMPARED,
    toggled,
    type Change,
    type GalleryState,
    type Sort
  } from '../browse/state.ts';
  import type { GalleryView } from '../browse/view.ts';
  import { capitalised } from '$lib/domain/crowd/words.ts';

  const {
    table,
    state,
    change
  }: { table: GalleryView['table']; state: GalleryState; change: Change } = $props();

  const COLUMNS: Sort[] = ['machine', 'kernel', 'environment', 'mitigations', 'date', 'cost'];
  const SOURCES = {
    private: 'Your files, seen only by you',
    measured: 'Measured with syscost',
    published: 'Published elsewhere; open a citation for its source and caveats'
  };

  let element: HTMLElement;
  function turnTo(page: number) {
    change({ page });
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }
</script>

<table aria-label="Results" bind:this={element}>
  <thead>
    <tr>
      <th scope="col" class="pick"><span class="visually-hidden">Compare</span></th>
      {#each COLUMNS as sort (sort)}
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
  {#each groups(table.rows, (entry) => entry.source) as [source, entries] (source)}
    <tbody data-source={source}>
      <tr class="source"><th scope="rowgroup" colspan="7">{SOURCES[source]}</th></tr>
      {#each entries as entry (entry.id)}
        <EntryRow
          {entry}
          unit={state.unit}
          picked={state.pick.includes(entry.id)}
          full={state.pick.length >= MOST_COMPARED}
          onpick={() => change({ pick: toggled(state.pick, entry.id), page: table.page }, true)}
        />
      {/each}
    </tbody>
  {/each}
</table>

{#if table.pages > 1}
  <nav class="controls screen-only" aria-label="Pages of results">
    <button
      type="button"
      class="button"
      disabled={table.page === 1}
      onclick={() => turnTo(table.page - 1)}
    >
      Previous
    </button>
    <span class="small muted">Page {formatNumber(table.page)} of {formatNumber(table.pages)}</span>
    <button
      type="button"
      class="button"
      disabled={table.page === table.pages}
      onclick={() => turnTo(table.page + 1)}
    >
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
    width: 14%;
  }
  .mitigations {
    width: 18%;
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
  th button {
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    white-space: nowrap;
  }
  th button:hover,
  [aria-sort] {
    color: var(--ink);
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
