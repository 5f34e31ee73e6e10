<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import type { BarRow } from '$lib/charts/types.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { Experiment } from './experiment.svelte.ts';
  import { boundaryFinding, timeOf } from './findings.ts';
  import LabControls from './LabControls.svelte';

  const { run }: { run: Run } = $props();

  const BOUNDARIES = [
    { id: 'inside', label: 'Inside WebAssembly', note: 'an empty function', tone: 'code' },
    { id: 'javascript', label: 'Out to JavaScript', note: 'an empty function', tone: 'crossing' },
    { id: 'outside', label: 'Out of the process', note: 'one byte of a file', tone: 'crossing' }
  ] as const;

  const experiment = new Experiment('boundary');
  const native = $derived(headlineOf(run.result));

  const rows: BarRow[] = $derived([
    ...BOUNDARIES.map(({ id, label, note, tone }) => {
      const ns = timeOf(experiment.measurements, id);
      const missing = experiment.findings.length > 0 ? 'not run' : '?';
      return {
        label,
        note,
        text: ns === undefined ? missing : formatTime(ns),
        segments: [{ value: ns ?? 0, tone }]
      };
    }),
    {
      label: 'A native system call',
      note: `on ${cpuOf(run)}`,
      text: formatTime(native.ns),
      segments: [{ value: native.ns, tone: 'neutral' }]
    }
  ]);
  const table = $derived({
    columns: ['Call', 'Median', 'Spread', 'Batches'],
    rows: [
      ...experiment.measurements.map(({ id, median, spread, batches }) => [
        `${BOUNDARIES.find((boundary) => boundary.id === id)?.label}, in ${experiment.browser}`,
        formatTime(median),
        `±${formatTime(spread)}`,
        batches
      ]),
      [
        'A native system call',
        formatTime(native.ns),
        `±${formatTime(native.spread_ns)}`,
        native.batches
      ]
    ]
  });
  const title = $derived(boundaryFinding(experiment.findings, experiment.browser));
</script>

<Figure name="boundary-lab" {title} {table}>
  {#snippet controls()}<LabControls {experiment} label="Time them here" />{/snippet}
  <Bars {rows} />
  {#snippet caption()}
    Time for one call in {experiment.browser}, beside a null call on {cpuOf(run)}.
  {/snippet}
  {#snippet sources()}
    <RunSource {run} /> {experiment.clock}
  {/snippet}
</Figure>
