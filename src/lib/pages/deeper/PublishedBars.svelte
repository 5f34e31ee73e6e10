<!-- Other people's timings of a null call, in nanoseconds, with their sources. -->
<script lang="ts">
  import { citationLabel, type PublishedFigure } from '$lib/domain/cost/published.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';

  type Cited = Omit<PublishedFigure, 'key'>;
  interface Props {
    name: string;
    /** Makes the title from the fastest and the slowest figure. */
    title: (low: string, high: string) => string;
    figures: Cited[];
    label: (figure: Cited) => { label: string; note?: string };
    caveat: string;
  }
  const { name, title, figures, label, caveat }: Props = $props();

  const values = $derived(figures.map(({ value }) => value));
  const cited = $derived(new Map(figures.map(({ source }) => [source.id, source])));
  const table = $derived({
    columns: ['Machine', 'Call', 'Time', 'Source', 'Note'],
    rows: figures.map((figure) => [
      label(figure).label,
      figure.call,
      formatTime(figure.value),
      citationLabel(figure.source),
      figure.note ?? ''
    ])
  });
</script>

{#if figures.length}
  <Figure
    {name}
    {table}
    title={title(formatTime(Math.min(...values)), formatTime(Math.max(...values)))}
  >
    <Bars
      rows={figures.map((figure) => ({
        ...label(figure),
        text: formatTime(figure.value),
        segments: [{ value: figure.value, tone: 'crossing', hatched: true }]
      }))}
    />
    {#snippet caption()}<BasisTag basis="published" /> {caveat}{/snippet}
    {#snippet sources()}
      {#each cited as [id, source] (id)}
        <p><a href={source.url}>{citationLabel(source)}</a>. {source.caveats.join(' ')}</p>
      {/each}
    {/snippet}
  </Figure>
{/if}
