<!-- What the chosen defence stops and how. All are laid in one cell, so choosing another moves nothing. -->
<script lang="ts">
  import type { MachineFacts } from '$lib/domain/result/machine-schema.ts';
  import type { Cause } from '$lib/domain/trace/attribute.ts';
  import { describeCause } from '$lib/domain/trace/names.ts';
  import { activityOf, bootSwitch, mitigationOf } from './on-off.ts';
  import { MOVES } from './prices.ts';

  const { ids, chosen, facts }: { ids: string[]; chosen: string; facts: MachineFacts } = $props();
</script>

<div class="cards" aria-live="polite">
  {#each ids as id (id)}
    {const mitigation = $derived(mitigationOf(id))}
    <div class={['card', { waiting: id !== chosen }]}>
      {#if mitigation}
        <p><b>Against {mitigation.against}.</b> {mitigation.threat}</p>
        <p><b data-tone="mitigation">{mitigation.name}.</b> {mitigation.does}</p>
        <p>
          <b>Who pays.</b>
          {mitigation.cpus}
          <span class="muted">On this machine: {activityOf(mitigation, facts)}.</span>
        </p>
        <p class="switch muted">Off with <code>{bootSwitch(mitigation)}</code></p>
      {:else if id === MOVES}
        <p>
          No mitigation: the plain moves that save your registers, clear them and bring them back.
        </p>
      {:else}
        <p>{describeCause(id as Cause).does}</p>
      {/if}
    </div>
  {/each}
</div>

<style>
  .cards {
    display: grid;
    margin-top: 0.5rem;
    padding: 0.6rem 0.5rem 0;
    border-top: 1px solid var(--rule);
  }
  .card {
    display: grid;
    align-content: start;
    gap: 0.3rem 1.5rem;
  }
  p {
    margin: 0;
  }
  .switch {
    grid-column: 1 / -1;
    font-size: var(--text-xs);
  }
  @media (width >= 40rem) {
    .card {
      grid-template-columns: 1fr 1fr 1.3fr;
    }
  }
  @media screen {
    .card {
      grid-area: 1 / 1;
    }
    .waiting {
      visibility: hidden;
    }
  }
</style>
