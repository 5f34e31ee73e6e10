<!-- What a lane of the overview holds, and what its marks mean. -->
<script lang="ts">
  import type { ChartLane } from './chart.ts';
  import Glyph from './Glyph.svelte';

  const { lane }: { lane: ChartLane } = $props();

  const NAMES = {
    private: 'Your files',
    measured: 'Measured with syscost',
    aside: 'Disturbed or sandboxed',
    published: 'Published elsewhere'
  };
  const MEANINGS = [
    ['run', 'a machine'],
    ['own', 'a run, seen only by you'],
    ['aside', 'a run, outside the statistics'],
    ['cited-off', 'mitigations off'],
    ['cited-on', 'on'],
    ['cited', 'not stated']
  ] as const;

  const kinds = $derived(lane.rows.flatMap((row) => row.marks.map(({ kind }) => kind)));
</script>

<p>
  <b>{NAMES[lane.lane]}</b>
  {#if lane.rows.some((row) => row.boxed)}
    <span><i><i></i></i> median and middle half</span>
  {/if}
  {#each MEANINGS.filter(([kind]) => kinds.includes(kind)) as [kind, meaning], index (kind)}
    <span>
      <Glyph {kind} />
      {index === 0 && kind !== 'cited-off' && kind.startsWith('cited') ? 'mitigations' : ''}
      {meaning}
    </span>
  {/each}
</p>

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.9rem;
    margin: 0 0 0.4rem;
  }
  b {
    margin-right: auto;
    font-weight: 650;
  }
  span {
    color: var(--muted);
    font-size: var(--text-xs);
  }
  i {
    display: inline-flex;
    justify-content: center;
    width: 1.5rem;
    height: 0.7rem;
    border-radius: 2px;
    background: color-mix(in srgb, var(--crossing) 38%, var(--surface));
  }
  i i {
    width: 3px;
    background: var(--crossing-text);
  }
</style>
