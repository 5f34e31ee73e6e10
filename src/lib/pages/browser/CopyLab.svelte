<script lang="ts">
  import { copyCurve, fitCopy } from '$lib/domain/cost/copy.ts';
  import { formatBytes, formatThroughput, formatTime } from '$lib/domain/text/units.ts';
  import DataTable from '$lib/charts/DataTable.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { copyAxes, copyPoint } from '$lib/figures/copy/copy-axes.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { Experiment } from './experiment.svelte.ts';
  import { browserCurve, copyFinding } from './findings.ts';
  import LabControls from './LabControls.svelte';

  const { run }: { run: Run } = $props();

  const experiment = new Experiment('copy');
  const native = $derived(copyCurve(run.result));
  const browser = $derived(browserCurve(experiment.measurements));
  const { x, y } = $derived(copyAxes([...native, ...browser]));
  const series = $derived([
    { name: 'native', curve: native, tone: 'kernel' },
    { name: experiment.browser, curve: browser, tone: 'ink', dots: true }
  ] as const);

  const finished = $derived(browserCurve(experiment.findings));
  const title = $derived(copyFinding(finished, experiment.browser));
  const fits = $derived({
    columns: ['Fit', 'Fixed cost', 'Bandwidth', 'Half speed at'],
    rows: series.map(({ name, curve }) => {
      const fit = fitCopy(curve === browser ? finished : curve);
      return fit
        ? [
            name,
            formatTime(fit.fixedNs),
            formatThroughput(fit.bytesPerSecond),
            formatBytes(fit.halfSpeedBytes)
          ]
        : [name, '–', '–', '–'];
    })
  });
  const table = $derived({
    columns: ['Where', 'Buffer', 'One read and write', 'Throughput'],
    rows: series
      .toReversed()
      .flatMap(({ name, curve }) =>
        curve.map(({ bytes, ns, bytesPerSecond }) => [
          name,
          formatBytes(bytes),
          formatTime(ns),
          formatThroughput(bytesPerSecond)
        ])
      )
  });
</script>

<Figure name="copy-lab" {title} {table}>
  {#snippet controls()}<LabControls {experiment} label="Copy a file here" />{/snippet}
  <Plot
    {x}
    {y}
    label="Throughput against buffer size, natively and in this browser."
    lines={series.map((one) => ({ ...one, points: one.curve.map(copyPoint) }))}
  />
  <DataTable table={fits} label="The fit to each curve" />
  {#snippet caption()}
    Speed of copying a file in {experiment.browser}{native.length
      ? `, and natively on ${cpuOf(run)}`
      : ''}.
  {/snippet}
  {#snippet sources()}
    <RunSource {run} />
    <BasisTag basis="derived" /> The same code fits both curves. {experiment.clock}
  {/snippet}
</Figure>
