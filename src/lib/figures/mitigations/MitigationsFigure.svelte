<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Pair } from '$lib/analysis/pairs.ts';
  import { publishedPairs } from '$lib/analysis/published.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import type { PublishedSource } from '$lib/result/published-schema.ts';
  import type { Run } from '$lib/result/schema.ts';
  import BasisTag from '../BasisTag.svelte';
  import RunSource from '../RunSource.svelte';
  import { lowerBoundCycles, pairTitle, publishedTitle, unpairedTitle } from './findings.ts';
  import LiveToggles from './LiveToggles.svelte';
  import OwnPair from './OwnPair.svelte';
  import { inOrder, measuredRow, publishedRow, ratioTable } from './ratio-rows.ts';
  import Ratios from './Ratios.svelte';
  import Unpaired from './Unpaired.svelte';

  interface Props {
    run: Run | null;
    pair?: Pair | null;
    /** Other machines' measured pairs. The headline probe is enough: the rest is fetched. */
    others?: Pair[];
    published?: PublishedSource[];
    id?: string;
    /** More controls, such as a machine picker. */
    children?: Snippet;
  }
  const { run, pair = null, others = [], published = [], id, children }: Props = $props();

  const cited = $derived(publishedPairs(published));
  const rows = $derived([
    ...inOrder(others.filter(({ on }) => on.id !== pair?.on.id).map(measuredRow)),
    ...inOrder(cited.map(publishedRow))
  ]);
  const everyRow = $derived(pair ? [measuredRow(pair), ...rows] : rows);
  const title = $derived.by(() => {
    if (pair) return pairTitle(pair.on.result, pair.off.result);
    return run ? unpairedTitle(run.result) : publishedTitle(cited);
  });
  const replayed = $derived(!pair && run && lowerBoundCycles(run.result) > 0);
</script>

<Figure
  name="mitigations"
  {id}
  {title}
  controls={children}
  table={everyRow.length ? ratioTable(everyRow) : undefined}
>
  <div class="parts">
    {#if pair}
      {#key pair.on.id}<OwnPair {pair} />{/key}
    {:else if run}
      <Unpaired result={run.result} />
    {/if}
    {#if run}<LiveToggles result={run.result} />{/if}
    {#if rows.length}<Ratios {rows} heading={run ? 'Other machines' : 'Machines'} />{/if}
  </div>

  {#snippet caption()}
    {#if run}<RunSource {run} />{/if}
    {#if replayed}
      <BasisTag basis="replayed" /> The lower bound is those instructions timed once each in user mode.
    {/if}
    {#if cited.length}
      <BasisTag basis="published" /> Diamonds are other people’s pairs, with their own calls and units,
      so only their ratios compare.
    {/if}
  {/snippet}
</Figure>

<style>
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem;
  }
  .parts > :global(* + *) {
    padding-top: 1.1rem;
    border-top: 1px solid var(--rule);
  }
  .parts :global(.heading) {
    margin: 0 0 0.7rem;
    color: var(--muted);
  }
  .parts :global(.heading b) {
    color: var(--ink);
    font-weight: 650;
  }
</style>
