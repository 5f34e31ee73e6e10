<!-- One pair's price at every buffer size: the same toll, spread over more and more bytes. -->
<script lang="ts">
  import { formatBytes, formatRatio, formatShare } from '$lib/domain/text/units.ts';
  import { logAxis, nearestIndex } from '$lib/charts/axes.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between } from '$lib/ui/codec.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { copyContrastTitle, extraTime, type Slowdown } from './pair-copy.ts';

  const { slowdowns }: { slowdowns: Slowdown[] } = $props();

  const wanted = control('mitigations.bytes', between(1, Infinity, 1));
  const sizes = $derived(slowdowns.map(({ bytes }) => bytes));
  const index = $derived(nearestIndex(sizes, wanted.value));
  const { bytes, ratio } = $derived(slowdowns[index] ?? { bytes: 1, ratio: 1 });
  const { points, y } = $derived(extraTime(slowdowns));
  const x = $derived(
    logAxis(Math.min(...sizes), Math.max(...sizes), {
      base: 2,
      ticks: sizes.filter((size) => Math.log2(size) % 4 === 0),
      format: formatBytes,
      label: 'buffer size'
    })
  );
</script>

<Bars
  max={Math.max(...slowdowns.map((each) => each.ratio))}
  rows={[
    { label: 'Off', text: formatRatio(1), segments: [{ value: 1, tone: 'neutral' }] },
    {
      label: 'On',
      text: formatRatio(ratio),
      emphasis: true,
      segments: [
        { value: Math.min(1, ratio), tone: 'neutral' },
        { value: ratio - 1, tone: 'mitigation' }
      ]
    }
  ]}
/>
<div>
  <Plot
    {x}
    {y}
    height="9rem"
    label={copyContrastTitle(slowdowns)}
    onpick={(picked) => (wanted.value = picked)}
    rule={bytes}
    lines={[{ points, tone: 'mitigation', dots: true }]}
    marks={[
      {
        at: { x: bytes, y: 100 * (ratio - 1) },
        tone: 'mitigation',
        dot: 'large',
        text: formatShare(ratio - 1)
      }
    ]}
  />
</div>
<Slider
  underPlot
  label="Buffer"
  text={formatBytes(bytes)}
  value={index}
  max={sizes.length - 1}
  oninput={(at) => (wanted.value = sizes[at] ?? 1)}
/>

<style>
  div {
    margin-top: 0.8rem;
  }
</style>
