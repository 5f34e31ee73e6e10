<!-- Rows of CPUs, coloured by cause where that is known. -->
<script lang="ts">
  import Bars from '$lib/charts/Bars.svelte';
  import type { Rank } from '$lib/domain/crowd/listing/ranking.ts';
  import type { TimeUnit } from '$lib/domain/text/units.ts';
  import { PARTS, rankRow } from './rows.ts';

  interface Props {
    ranks: Rank[];
    unit: TimeUnit;
    /** The rows to pick out. If there are none, no row fades. */
    isPicked: (rank: Rank) => boolean;
  }
  const { ranks, unit, isPicked }: Props = $props();

  const fades = $derived(ranks.some(isPicked));
  const rows = $derived(
    ranks.map((rank) => {
      const [row, emphasis] = [rankRow(rank, unit), isPicked(rank)];
      const segments = row.segments.map((segment) => ({ ...segment, dimmed: fades && !emphasis }));
      return { ...row, emphasis, segments };
    })
  );
  const key = $derived(
    Object.values(PARTS).filter(({ name }) =>
      rows.some(({ segments }) => segments.some((part) => part.name === name && part.value > 0))
    )
  );
</script>

<Bars {rows} textWidth={unit === 'ns' ? '4rem' : '5.5rem'} />
{#if key.length > 1}
  <p>
    {#each key as { name, tone, hatched, hollow } (name)}
      <span><i data-tone={tone} class={{ hatched, hollow }}></i> {name}</span>
    {/each}
  </p>
{/if}

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.2rem 1rem;
    margin: 1rem 0 0;
    color: var(--muted);
    font-size: var(--text-xs);
  }
  i {
    display: inline-block;
    width: 0.7rem;
    height: 0.7rem;
    border-radius: 2px;
    background: var(--tone);
  }
</style>
