<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Pair } from '$lib/domain/crowd/pairs.ts';
  import { publishedPairs } from '$lib/domain/cost/published.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import BasisTag from '../BasisTag.svelte';
  import Cite from '../Cite.svelte';
  import RunSource from '../RunSource.svelte';
  import { pairTitle, publishedTitle, unpairedTitle } from './findings.ts';
  import LiveToggles from './LiveToggles.svelte';
  import OwnPair from './OwnPair.svelte';
  import { copyContrastTitle, publishedSlowdowns } from './pair-copy.ts';
  import { inOrder, measuredRow, publishedRow, ratioTable } from './ratio-rows.ts';
  import Ratios from './Ratios.svelte';
  import TollCurve from './TollCurve.svelte';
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
  // A pair of the machine's own has this curve too, in its details.
  const copy = $derived(pair ? undefined : publishedSlowdowns(published));
  const title = $derived.by(() => {
    if (pair) return pairTitle(pair.on.result, pair.off.result);
    if (copy)
      return copyContrastTitle(copy.slowdowns).replace(
        /^\w/,
        (first) => `Under ${copy.switched}, ${first.toLowerCase()}`
      );
    return run ? unpairedTitle(run.result) : publishedTitle(cited);
  });
</script>

<Figure
  name="mitigations"
  {id}
  {title}
  controls={children}
  table={everyRow.length ? ratioTable(everyRow) : undefined}
>
  <div class="parts">
    {#if copy}
      <div>
        <p class="heading">
          <b>Someone else’s {copy.cpu},</b> copying {copy.path}, {copy.obtained}.
          <BasisTag basis="published" />
          <Cite source={copy.source} />
        </p>
        <TollCurve slowdowns={copy.slowdowns} />
      </div>
    {/if}
    {#if pair}
      {#key pair.on.id}<OwnPair {pair} />{/key}
    {:else if run}
      <Unpaired result={run.result} isLeading={!copy} />
    {/if}
    {#if run}<LiveToggles result={run.result} />{/if}
    {#if rows.length}<Ratios {rows} heading={run ? 'Other machines' : 'Machines'} />{/if}
  </div>

  {#snippet caption()}
    {#if run}<RunSource {run} />{/if}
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
