<script lang="ts">
  import { copyCurve, copyLandmarks } from '$lib/domain/cost/copy.ts';
  import { COPY_SOURCES } from '$lib/domain/result/probes.ts';
  import { formatBytes, formatThroughput } from '$lib/domain/text/units.ts';
  import { seriesTone } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { copyAxes, copyPoint } from '$lib/figures/copy/copy-axes.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { runTitle } from '$lib/figures/runs/run-title.ts';
  import { letter } from '$lib/domain/crowd/comparison.ts';

  const { runs }: { runs: Run[] } = $props();

  const source = control('copy', optionOf(COPY_SOURCES, 'copy_file'));
  const curves = $derived(runs.map(({ result }) => copyCurve(result, source.value)));
  const { x, y } = $derived(copyAxes(curves.flat()));
  const peaks = $derived(
    curves
      .map((curve, index) => ({ index, speed: copyLandmarks(curve)?.peak.bytesPerSecond ?? 0 }))
      .filter(({ speed }) => speed > 0)
      .sort((a, b) => b.speed - a.speed)
      .map(({ index, speed }) => `${formatThroughput(speed)} on ${letter(index)}`)
  );
  const title = $derived(
    peaks.length === 0
      ? 'None of these runs measured this copy'
      : `Copying peaks at ${peaks[0]}${peaks.length > 1 ? `, against ${peaks.at(-1)}` : ''}`
  );
  const sizes = $derived(
    [...new Set(curves.flat().map(({ bytes }) => bytes))].sort((a, b) => a - b)
  );
  const table = $derived({
    columns: ['Buffer', ...runs.map((_, index) => letter(index))],
    rows: sizes.map((size) => [
      formatBytes(size),
      ...curves.map((curve) => {
        const point = curve.find(({ bytes }) => bytes === size);
        return point ? formatThroughput(point.bytesPerSecond) : '–';
      })
    ])
  });
</script>

<Figure name="copy-curve" {title} {table}>
  {#snippet controls()}<Segmented
      label="What is copied"
      options={COPY_SOURCES}
      bind:value={source.value}
    />{/snippet}
  {#if peaks.length > 0}
    <Plot
      {x}
      {y}
      label="Throughput against buffer size. {title}."
      lines={curves.map((curve, at) => ({
        name: letter(at),
        tone: seriesTone(at),
        points: curve.map(copyPoint)
      }))}
    />
  {/if}
  {#snippet caption()}
    <BasisTag basis="measured" /> One read and one write at a time.
    {runs
      .map(
        (run, index) =>
          `${letter(index)}: ${runTitle(run)}${curves[index]?.length ? '' : ' (not measured)'}`
      )
      .join('; ')}.
  {/snippet}
</Figure>
