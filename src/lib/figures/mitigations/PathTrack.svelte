<!-- One mitigation's steps, lined up under the curve. -->
<script lang="ts">
  import { TURNS, type PathRow } from './path-layout.ts';

  const { row }: { row: PathRow } = $props();
  const [, arrive, turn] = TURNS;
</script>

<span
  class={['track', { active: row.active }]}
  data-tone={row.active ? 'mitigation' : 'neutral'}
  style:--arrive="{arrive}%"
  style:--turn="{turn}%"
  aria-hidden="true"
>
  {#each row.stops as x (x)}<i class={{ hatched: row.active === null }} style:left="{x}%"
    ></i>{/each}
  {#if row.throughout}<i class={['throughout', { hatched: row.active === null }]}></i>{/if}
  {#if row.mitigation.where.length === 0}<small>set once, at boot</small>{/if}
</span>

<style>
  .track {
    position: relative;
    display: grid;
    align-self: stretch;
    place-items: center;
    background: linear-gradient(
      to right,
      transparent var(--arrive),
      color-mix(in srgb, var(--kernel) 11%, transparent) 0 var(--turn),
      transparent 0
    );
  }
  i {
    position: absolute;
    width: 0.75rem;
    height: 0.75rem;
    margin-left: -0.375rem;
    border-radius: 0.375rem;
    box-shadow: inset 0 0 0 1.5px var(--tone);
  }
  .active i {
    background: var(--tone);
  }
  .throughout {
    left: calc(var(--arrive) + 3%);
    width: calc(var(--turn) - var(--arrive) - 6%);
    margin: 0;
  }
  small {
    color: var(--tone-text);
    font-size: var(--text-xs);
  }
</style>
