<!-- Lanes of rows on one axis, each under what it holds and what its marks mean. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatNumber, type TimeUnit } from '$lib/domain/text/units.ts';
  import { logAxisAround } from '$lib/charts/axes.ts';
  import Glyph from '$lib/charts/Glyph.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import type { StripRow } from '$lib/charts/types.ts';
  import { MARKS, type ChartLane, type ChartRow } from './chart.ts';

  interface Props {
    lanes: ChartLane[];
    unit: TimeUnit;
    /** The reader's own number. */
    mine: number | null;
    hrefOf?: (row: ChartRow, lane: ChartLane) => string | undefined;
    piled?: boolean;
    labelWidth?: string;
    belowRow?: Snippet<[Pick<ChartRow, 'value'>, ChartLane]>;
    below?: Snippet<[ChartLane]>;
  }
  const { lanes, unit, mine, hrefOf, piled, labelWidth, belowRow, below }: Props = $props();

  const NAMES = {
    private: 'Your files',
    measured: 'Measured with syscost',
    aside: 'Disturbed, sandboxed or in doubt',
    published: 'Published elsewhere'
  };

  const ends = $derived([
    mine ?? 0,
    ...lanes.flatMap(({ rows }) => rows.flatMap((row) => row.range))
  ]);
  const x = $derived(logAxisAround(ends, { format: formatNumber, label: `${unit}, log scale` }));

  const stripRow = (row: ChartRow, lane: ChartLane): StripRow & Pick<ChartRow, 'value'> => ({
    ...row,
    href: hrefOf?.(row, lane),
    remark: row.versus,
    // A line through a pile would join nothing.
    range: piled && row.marks.length > 0 ? undefined : row.range,
    emphasis: lane.lane === 'measured',
    ...(row.boxed && { tone: 'crossing', box: row.spread }),
    dots: row.marks.map((mark) => ({ ...mark, ...MARKS[mark.kind] }))
  });
</script>

{#each lanes as lane (lane.lane)}
  <div class="lane" data-lane={lane.lane}>
    <p>
      <b>{NAMES[lane.lane]}</b>
      {#if lane.rows.some((row) => row.boxed)}
        <span><i><i></i></i> median and middle half</span>
      {/if}
      {#each Object.entries(MARKS) as [kind, { shape, tone, meaning }] (kind)}
        {#if lane.rows.some((row) => row.marks.some((mark) => mark.kind === kind))}
          <span><Glyph {shape} {tone} /> {meaning}</span>
        {/if}
      {/each}
    </p>
    {#snippet under(row: Pick<ChartRow, 'value'>)}{@render belowRow?.(row, lane)}{/snippet}
    <Strip
      {x}
      {piled}
      {labelWidth}
      below={belowRow && under}
      rows={lane.rows.map((row) => stripRow(row, lane))}
      rule={mine ? { at: mine, tone: 'ink' } : undefined}
    />
    {@render below?.(lane)}
  </div>
{/each}

<style>
  .lane + .lane {
    margin-top: 1rem;
    padding-top: 1rem;
    border-top: 1px dashed var(--neutral);
  }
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
