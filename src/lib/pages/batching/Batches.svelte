<script lang="ts">
  import { formatNumber, formatTime } from '$lib/domain/text/units.ts';
  import { linearAxis, logAxis, nearestIndex } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import type { Tone } from '$lib/charts/types.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between, optionOf } from '$lib/ui/codec.ts';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slider from '$lib/ui/Slider.svelte';
  import { batchSeries, batchTitle, costAt } from './batches.ts';

  const { run: chosenRun }: { run: Run } = $props();
  const drawn = runWith(() => chosenRun, 'write_loop');
  const { run } = $derived(drawn);

  const FAMILIES = [
    { value: 'write', label: 'Write' },
    { value: 'read', label: 'Read' },
    { value: 'send', label: 'Send a datagram' }
  ] as const;
  const TONES: Tone[] = ['crossing', 'ink', 'neutral'];

  const wanted = control('batches.call', optionOf(FAMILIES));
  const wantedSize = control('batches.size', between(0, Infinity, 256));

  const families = $derived(FAMILIES.filter(({ value }) => batchSeries(run.result, value).length));
  const family = $derived(
    families.some(({ value }) => value === wanted.value) ? wanted.value : 'write'
  );
  const series = $derived(
    batchSeries(run.result, family).map((each, at) => ({ ...each, tone: TONES[at] ?? 'neutral' }))
  );
  const sizes = $derived(series[0]?.points.map((point) => point.x) ?? [1]);
  const index = $derived(nearestIndex(sizes, wantedSize.value));
  const size = $derived(sizes[index] ?? 1);
  const title = $derived(batchTitle(series, family));

  const x = $derived(
    logAxis(Math.min(...sizes), Math.max(...sizes), {
      base: 2,
      format: formatNumber,
      label: 'batch size'
    })
  );
  const y = $derived(
    linearAxis(1.1 * Math.max(...series.flatMap(({ points }) => points.map((point) => point.y))), {
      format: formatNumber,
      label: `nanoseconds a ${family}`
    })
  );
  const say = (ns: number): string => (ns ? formatTime(ns) : '–');
</script>

<Figure
  name="batches"
  {title}
  table={{
    columns: ['Batch', ...series.map(({ name }) => name)],
    rows: sizes.map((each) => [each, ...series.map((one) => say(costAt(one, each)))])
  }}
>
  {#snippet controls()}
    <Segmented
      label="Operation"
      options={families}
      value={family}
      onchange={(value) => (wanted.value = value)}
    />
  {/snippet}
  <Plot
    {x}
    {y}
    label={title}
    onpick={(picked) => (wantedSize.value = picked)}
    rule={size}
    lines={series}
    marks={series
      .filter((one) => costAt(one, size))
      .map((one) => ({ at: { x: size, y: costAt(one, size) }, tone: one.tone, dot: 'large' }))}
  />
  <Slider
    underPlot
    label="Batch size"
    text={String(size)}
    value={index}
    max={sizes.length - 1}
    oninput={(at) => (wantedSize.value = sizes[at] ?? 1)}
  />
  <Readouts
    items={series.map((one) => ({
      value: say(costAt(one, size)),
      label: `each, by ${one.name}`,
      tone: one.tone
    }))}
  />
  {#snippet caption()}
    Time for one {family} on {cpuOf(run)}, {family === 'send'
      ? 'over loopback'
      : 'where the device does almost no work, so a real file gains less'}.
  {/snippet}
  {#snippet sources()}
    <RunSource {run} /> Datagrams wait unread until their batch ends, so with a long queue both lines
    can rise.
  {/snippet}
</Figure>
