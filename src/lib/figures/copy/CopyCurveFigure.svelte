<script lang="ts">
  import { maxIndex } from 'd3-array';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import { copyCurve, copyLandmarks, fitCopy, FLAT_SHARE } from '$lib/domain/cost/copy.ts';
  import { COPY_SOURCES } from '$lib/domain/result/probes.ts';
  import {
    formatBytes,
    formatShare,
    formatThroughput,
    formatTime
  } from '$lib/domain/text/units.ts';
  import { nearestIndex } from '$lib/charts/axes.ts';
  import Band from '$lib/charts/Band.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import type { CausesById } from '$lib/domain/cost/causes.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between, flag, optionOf } from '$lib/ui/codec.ts';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slider from '$lib/ui/Slider.svelte';
  import BasisTag from '../BasisTag.svelte';
  import { copyAxes, copyPoint } from './copy-axes.ts';
  import {
    copyTitle,
    curveWithoutMitigations,
    offSpeedText,
    PROGRAM_BUFFERS
  } from './copy-findings.ts';
  import CopyRace from './CopyRace.svelte';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '../RunSource.svelte';

  interface Props {
    run: Run;
    /** With these, the curve can show mitigations off. */
    causes?: CausesById;
    pair?: { on: Run; off: Run } | null;
  }
  const { run: chosenRun, causes, pair }: Props = $props();
  const drawn = runWith(() => chosenRun, 'copy_file');
  const { run } = $derived(drawn);

  const wanted = control('copy-curve.source', optionOf(COPY_SOURCES, 'copy_file'));
  const bytes = control('copy-curve.bytes', between(0, Infinity, null));
  // The usual rival is dd's default.
  const rivalBytes = control('copy-curve.against', between(0, Infinity, 512));
  const showsOff = control('copy-curve.off', flag);

  const offered = $derived(COPY_SOURCES.filter(({ value }) => run.result.sweeps[value]));
  const source = $derived(
    run.result.sweeps[wanted.value] ? wanted.value : (offered[0]?.value ?? wanted.value)
  );
  const curve = $derived(copyCurve(run.result, source));
  const its = $derived(causes?.[run.id]);
  const off = $derived(
    its &&
      curveWithoutMitigations({ ...its, run }, source, run === chosenRun ? pair?.off : undefined)
  );
  const offCurve = $derived((showsOff.value && off?.curve) || []);
  const [slowest = [], fastest = []] = $derived(
    ([0, 1] as const).map((end) =>
      offCurve.map(({ bytes, speeds }) => ({ bytes, bytesPerSecond: speeds[end] }))
    )
  );
  const { x, y } = $derived(copyAxes([...curve, ...offCurve]));
  const flat = $derived(copyLandmarks(curve)?.flat);
  const fit = $derived(fitCopy(curve));
  const sizes = $derived(curve.map((each) => each.bytes));
  const index = $derived(nearestIndex(sizes, bytes.value ?? flat?.bytes ?? 1));
  const point = $derived(curve[index]);
  const rival = $derived(curve[nearestIndex(sizes, rivalBytes.value)]);
  // The second line is named where it is furthest from the first.
  const widest = $derived(
    offCurve[
      maxIndex(offCurve, (each, at) => each.bytesPerSecond - (curve[at]?.bytesPerSecond ?? 0))
    ]
  );
  const offText = (size: number) => {
    const found = offCurve.find((each) => each.bytes === size);
    return found ? offSpeedText(found, !!off?.isMeasured) : '';
  };
  const title = $derived(copyTitle(curve));
  const table = $derived({
    columns: [
      'Buffer',
      'One read and write',
      'Throughput',
      ...(offCurve[0] ? ['Mitigations off'] : [])
    ],
    rows: curve.map((each) => [
      formatBytes(each.bytes),
      formatTime(each.ns),
      formatThroughput(each.bytesPerSecond),
      ...(offCurve[0] ? [offText(each.bytes)] : [])
    ])
  });
</script>

<Figure name="copy-curve" {title} table={point && table}>
  {#snippet controls()}
    {#if offered.length > 1}
      <Segmented
        label="What is copied"
        options={offered}
        value={source}
        onchange={(value) => (wanted.value = value)}
      />
    {/if}
    {#if off?.curve.length}
      <label><input type="checkbox" bind:checked={showsOff.value} /> Show mitigations off</label>
    {/if}
    {#if point && offText(point.bytes)}
      <b data-tone="mitigation">At {formatBytes(point.bytes)}: {offText(point.bytes)}</b>
    {/if}
  {/snippet}

  {#if point && rival && flat}
    <Plot
      {x}
      {y}
      label="Throughput against buffer size. {title}."
      onpick={(size) => (bytes.value = size)}
      rule={point.bytes}
      lines={[
        { points: offCurve.map(copyPoint), tone: 'mitigation', thin: true },
        { points: curve.map(copyPoint), tone: 'kernel', dots: true }
      ]}
      marks={[
        ...(point === flat
          ? []
          : [{ at: copyPoint(flat), tone: 'ink' as const, text: 'levels off' }]),
        ...(widest
          ? [{ at: copyPoint(widest), tone: 'mitigation' as const, text: 'mitigations off' }]
          : []),
        { at: copyPoint(rival), tone: 'series-1', dot: 'large' },
        {
          at: copyPoint(point),
          tone: 'ink',
          dot: 'large',
          text: formatThroughput(point.bytesPerSecond)
        }
      ]}
    >
      {#if offCurve[0]}<Band
          low={slowest.map(copyPoint)}
          high={fastest.map(copyPoint)}
          tone="mitigation"
        />{/if}
      {#each PROGRAM_BUFFERS as landmark, order (landmark.name)}
        <span class="flag on-axis" style:left="{x.at(landmark.bytes)}%">{order + 1}</span>
      {/each}
    </Plot>
    <Slider
      underPlot
      label="Buffer size"
      text={formatBytes(point.bytes)}
      value={index}
      max={curve.length - 1}
      oninput={(at) => (bytes.value = curve[at]?.bytes ?? bytes.value)}
    />
    <div class="landmarks">
      {#each PROGRAM_BUFFERS as landmark, order (landmark.name)}
        <button
          type="button"
          aria-pressed={point.bytes === landmark.bytes}
          onclick={() => (bytes.value = landmark.bytes)}
        >
          <span class="flag" aria-hidden="true">{order + 1}</span>
          {landmark.name} <span class="muted">{formatBytes(landmark.bytes)}</span>
        </button>
      {/each}
    </div>
    <CopyRace
      {curve}
      points={[point, rival]}
      nullCallNs={headlineOf(run.result).ns}
      onchoose={(lane, size) => ((lane ? rivalBytes : bytes).value = size)}
    />
  {/if}

  {#snippet caption()}
    {#if point}Speed of copying {source === 'copy_zero'
        ? '/dev/zero to /dev/null'
        : 'a file in the page cache'} on {cpuOf(run)}, with the buffers that real programs choose.{/if}
    {#if offCurve[0] && !off?.isMeasured}The orange line is an estimate, and the band is its range.{/if}
  {/snippet}
  {#snippet sources()}
    <RunSource {run} /> The curve counts as level from {formatShare(FLAT_SHARE)} of its peak; far to the
    right, a buffer outgrows the CPU’s caches. Overhead is at least the time of a null call for each read
    and write.
    {#if fit}<BasisTag basis="derived" /> Up to the peak, a read and a write cost {formatTime(
        fit.fixedNs
      )} plus their bytes at {formatThroughput(fit.bytesPerSecond)}.{/if}
  {/snippet}
</Figure>

<style>
  .flag {
    display: inline-block;
    width: 1rem;
    border-radius: 50%;
    background: var(--muted);
    color: var(--surface);
    font: 700 0.6875rem/1rem var(--sans);
    text-align: center;
  }
  .on-axis {
    position: absolute;
    bottom: 0;
    transform: translate(-50%, -15%);
  }
  .landmarks {
    display: flex;
    flex-wrap: wrap;
    gap: 0.35rem;
    margin-top: 0.25rem;
  }
  button {
    padding: 0.25rem 0.6rem 0.25rem 0.35rem;
    border: 1px solid var(--rule);
    border-radius: 1rem;
    background: none;
    font-size: var(--text-xs);
  }
  button:hover,
  [aria-pressed='true'] {
    border-color: var(--ink);
  }
</style>
