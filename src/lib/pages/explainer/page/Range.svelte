<!-- The chosen machine among all the others, measured and published. -->
<script lang="ts">
  import { ENOUGH_MACHINES } from '$lib/domain/crowd/crowd.ts';
  import { citationLabel } from '$lib/domain/cost/published.ts';
  import { formatNumber, formatTime } from '$lib/domain/text/units.ts';
  import { logAxisAround } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import type { StripRow } from '$lib/charts/types.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { HEADLINE, headlineOf } from '$lib/domain/result/headline.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import { link } from '$lib/ui/links.ts';
  import type { View } from '$lib/figures/chosen/view.ts';
  import { comparableFigures, placeTitle, rangeTitle } from './range.ts';

  const { view, published, isLeading }: { view: View; published: any; isLeading: boolean } =
    $props();

  const own = $derived(headlineOf(view.run.result).ns);
  const crowd = $derived(view.overview.machines > 1 ? view.overview.range?.ns : undefined);
  const figures = $derived(comparableFigures(published));
  const values = $derived(figures.map(({ value }) => value));
  const all = $derived([own, ...values, crowd?.min ?? own, crowd?.max ?? own]);
  const x = $derived(logAxisAround(all, { format: formatTime }));
  const title = $derived(isLeading ? placeTitle(own, values) : rangeTitle(view.overview, values));
  const measured = $derived<StripRow | undefined>(
    crowd && {
      label: `${formatNumber(crowd.count)} measured`,
      tone: 'ink',
      range: [crowd.min, crowd.max],
      // A box would give a few machines quartiles that they do not have.
      ...(crowd.count >= ENOUGH_MACHINES
        ? { box: crowd }
        : { dots: [crowd.min, crowd.max].map((value) => ({ value, shape: 'round', tone: 'ink' })) })
    }
  );
  const cited: StripRow = $derived({
    label: `${figures.length} published`,
    dots: figures.map(({ cpu, value }) => ({
      value,
      shape: 'diamond',
      tone: 'neutral',
      tip: `${cpu ?? 'CPU not stated'}: ${formatTime(value)}`
    }))
  });

  drawnFrom([HEADLINE]);
</script>

<Figure
  name="range"
  {title}
  table={{
    columns: ['Machine', 'Time', 'Source'],
    rows: [
      ['This machine', formatTime(own), 'measured'],
      ...(crowd
        ? [[`Median of ${crowd.count} machines`, formatTime(crowd.median), 'measured']]
        : []),
      ...figures.map(({ cpu, value, source }) => [
        cpu ?? 'Not stated',
        formatTime(value),
        citationLabel(source)
      ])
    ]
  }}
>
  <div role="img" aria-label="{title}. This machine takes {formatTime(own)}.">
    <Strip
      {x}
      piled
      labelWidth="6rem"
      textWidth="0rem"
      rows={[...(measured ? [measured] : []), ...(figures.length ? [cited] : [])]}
      rule={{ at: own, tone: 'crossing', text: 'this machine' }}
    />
  </div>
  {#snippet caption()}
    <BasisTag basis="published" /> Calls, years and methods differ; sandboxes, heavier calls and disputed
    figures are left out. <a href={link('/gallery/')}>All are in the gallery</a>.
  {/snippet}
</Figure>
