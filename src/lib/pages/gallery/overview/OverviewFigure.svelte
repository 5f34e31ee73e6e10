<script lang="ts">
  import { ENOUGH_MACHINES } from '$lib/domain/crowd/crowd.ts';
  import { probeLabel } from '$lib/domain/result/probes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { link } from '$lib/ui/links.ts';
  import ActiveFilters from '../browse/ActiveFilters.svelte';
  import { chartTable, type ChartLane, type ChartRow } from './chart.ts';
  import ChartControls from './ChartControls.svelte';
  import Lanes from './Lanes.svelte';
  import { galleryLink } from '$lib/figures/runs/links.ts';
  import OwnNumber from './OwnNumber.svelte';
  import type { Change, GalleryState } from '../browse/state.ts';
  import type { GalleryView } from '../browse/view.ts';
  import { counted, unitName } from '$lib/domain/crowd/words.ts';

  interface Props {
    view: GalleryView;
    state: GalleryState;
    probes: string[];
    /** In the whole gallery. */
    machines: number;
    change: Change;
  }
  const { view, state, probes, machines, change }: Props = $props();

  const { chart } = $derived(view);
  const otherUnit = $derived(state.unit === 'ns' ? 'cycles' : 'ns');
  const rowsOf = (name: ChartLane['lane']) =>
    chart.lanes.find(({ lane }) => lane === name)?.rows ?? [];

  /** A row's name narrows the view to it, and divides it by the next thing worth knowing. */
  function hrefOf({ value }: ChartRow, { lane }: ChartLane): string | undefined {
    const { by } = state;
    if (lane === 'published' && by === 'mitigations') return undefined;
    const next =
      lane === 'published'
        ? 'mitigations'
        : by === 'microarchitecture' || by === 'cpu'
          ? 'kernel'
          : 'microarchitecture';
    return galleryLink({ ...state, [by]: [value], by: next, page: 1 });
  }
</script>

<Figure name="overview" title={chart.title} table={chartTable(chart.lanes, state.unit)}>
  {#snippet controls()}<ChartControls {state} {probes} {change} />{/snippet}

  <ActiveFilters {state} {change} />
  <Lanes lanes={chart.lanes} unit={state.unit} mine={state.mine} {hrefOf}>
    {#snippet below({ lane, omitted })}
      {#if lane === 'measured' && machines < ENOUGH_MACHINES}
        <a class="vacancy screen-only" href={link('/submit/')}>
          The next row could be yours. <span>Measure your machine</span>
        </a>
      {/if}
      {#if omitted > 0 && !state.all}
        <button
          type="button"
          class="text-button more screen-only"
          onclick={() => change({ all: true })}
        >
          Show {counted(omitted, 'more row')}
        </button>
      {/if}
    {/snippet}
  </Lanes>

  <div class="remarks">
    {#each chart.remarks as remark (remark)}<p>{remark}</p>{/each}
    {#if chart.offRuns > 0}
      <p class="screen-only">
        Left out: {counted(chart.offRuns, 'run')} with mitigations off.
        <button type="button" class="text-button" onclick={() => change({ by: 'mitigations' })}>
          Group by mitigations
        </button>
      </p>
    {/if}
    {#if chart.inOtherUnit > 0}
      <p class="screen-only">
        {counted(chart.inOtherUnit, 'published figure')} can be shown only in {unitName(otherUnit)}.
        <button
          type="button"
          class="text-button"
          onclick={() => change({ unit: otherUnit, mine: null })}
        >
          Switch to {unitName(otherUnit)}
        </button>
      </p>
    {/if}
  </div>
  <OwnNumber {state} verdict={view.verdict} {change} />

  {#snippet caption()}
    {#if rowsOf('measured').length > 0}
      <BasisTag basis="measured" />
      The cost of {probeLabel(state.probe)}. A machine counts once a row, by the median of its
      undisturbed runs in its plainest setting. Across CPUs, machines of one kind count once.
      {#if rowsOf('measured').some((row) => row.marks.length === 0)}
        Lines without dots span the middle 80%.
      {/if}
      {#if rowsOf('measured').some((row) => row.versus)}
        The changes at the right are like for like: among machines that are otherwise the same kind.
      {/if}
    {/if}
    {#if rowsOf('published').length > 0}
      <BasisTag basis="published" /> Other people’s figures for a call that does next to nothing, each
      by its own method. They enter no median; the table below cites each.
    {/if}
    {#if state.by !== 'environment'}Sandboxes are drawn when grouping by environment.{/if}
  {/snippet}
</Figure>

<style>
  .vacancy {
    display: block;
    margin-top: 0.5rem;
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--crossing) 9%, var(--surface));
    color: var(--ink);
    text-decoration: none;
  }
  .vacancy span {
    color: var(--link);
    text-decoration: underline 1px;
  }
  .more {
    font-size: var(--text-xs);
  }
  .remarks {
    max-width: var(--column);
    margin-top: 0.9rem;
  }
  p {
    margin: 0 0 0.25rem;
  }
</style>
