<script lang="ts">
  import type { Result } from '$lib/domain/result/schema.ts';
  import { differences, type FactRow } from '$lib/domain/crowd/comparison.ts';
  import { counted } from '$lib/domain/text/units.ts';
  import RunTable from './RunTable.svelte';

  const { results }: { results: Result[] } = $props();
  const { different, same, reports } = $derived(differences(results));
</script>

{#snippet table(heading: string, rows: FactRow[])}
  <RunTable label={heading} count={results.length}>
    <tbody>
      {#each rows as { label, values } (label)}
        <tr>
          <th scope="row" class="muted">{label}</th>
          {#each values as value, index (index)}<td>{value ?? 'unknown'}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </RunTable>
{/snippet}

{#if different.length > 0}
  {@render table('Differs', different)}
{:else}
  <p>Nothing that syscost records about the machine differs between these runs.</p>
{/if}
{#if reports.length > 0}
  <details class="small">
    <summary>The kernels’ own words differ on {counted(reports.length, 'CPU flaw')}</summary>
    {@render table('Flaw', reports)}
  </details>
{/if}
<details class="small">
  <summary>What is the same</summary>
  <p>{same.map(({ label, values }) => `${label}: ${values[0]}.`).join(' ')}</p>
</details>

<style>
  summary {
    width: fit-content;
    padding-block: 0.6rem 0.2rem;
  }
</style>
