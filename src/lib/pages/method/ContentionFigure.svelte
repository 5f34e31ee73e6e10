<script lang="ts">
  import { formatShare } from '$lib/domain/text/units.ts';
  import { linearAxis } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import type { Series } from '$lib/charts/types.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between } from '$lib/ui/codec.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { modelBatches } from './contention-model.ts';

  const busyShare = control('gate.busy', between(0, 1, 0.6));
  const model = $derived(modelBatches(busyShare.value));

  const x = linearAxis(100, { format: String, ticks: [], label: 'batches, in the order taken' });
  const y = linearAxis(2, {
    format: (cost) => `${cost}×`,
    ticks: [0, 1, 2],
    label: 'time, against the true cost'
  });

  const band = (isShared: boolean): Series => ({
    tone: isShared ? 'neutral' : 'crossing',
    stroke: 'none',
    dots: true,
    points: model.batches
      .filter(({ shared }) => shared === isShared)
      .map(({ index, cost }) => ({ x: (100 * index) / model.batches.length, y: cost }))
  });

  const error = (cost?: number) =>
    cost === undefined ? 'no answer' : `+${Math.max(0, Math.round((cost - 1) * 100))}%`;
  const items = $derived([
    { value: error(model.mean), label: 'the mean' },
    { value: error(model.median), label: 'the median' },
    {
      value: error(model.quiet),
      label: 'the median of the quiet batches',
      tone: 'crossing' as const
    }
  ]);
  const table = $derived({
    columns: ['Estimate', 'Error'],
    rows: items.map(({ label, value }) => [label, value])
  });
</script>

<Figure name="gate" title="A median forgives an interrupt, but not a neighbour who stays" {table}>
  <Plot
    {x}
    {y}
    height="11rem"
    label="Batches lie in two bands: the quiet ones at the true cost, and the shared ones above it."
    lines={[band(false), band(true)]}
    marks={[
      {
        at: { x: 15, y: 0.8 },
        tone: 'crossing',
        dot: 'none',
        text: model.quiet ? 'quiet: kept' : ''
      },
      {
        at: { x: 15, y: 1.62 },
        tone: 'neutral',
        dot: 'none',
        text: busyShare.value ? 'shared: dropped' : ''
      }
    ]}
  />
  <Slider
    label="The neighbour is busy"
    text="{formatShare(busyShare.value)} of the time"
    max={1}
    step={0.05}
    bind:value={busyShare.value}
  />
  <Readouts {items} />
  {#snippet caption()}
    <BasisTag basis="illustrative" /> Made-up batches, to show the idea. The few high dots were interrupted.
  {/snippet}
</Figure>
