<script lang="ts">
  import type { Table } from './types.ts';

  const { table, label }: { table: Table; label: string } = $props();

  const numeric = $derived(
    table.columns.map(
      (_, column) =>
        column > 0 && table.rows.every((row) => /^([-−+±<\d].{0,15}|–|)$/.test(String(row[column])))
    )
  );
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a box that scrolls must take the keyboard) -->
<div role="group" aria-label={label} tabindex="0">
  <table>
    <thead>
      <tr>
        {#each table.columns as heading, column (column)}
          <th scope="col" class={{ number: numeric[column] }}>{heading}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each table.rows as row, index (index)}
        <tr>
          {#each row as cell, column (column)}<td class={{ number: numeric[column] }}>
              {cell}
            </td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
    color: var(--ink);
  }
  div :global(th) {
    white-space: normal;
  }
</style>
