<script lang="ts">
  import type { Snippet } from 'svelte';
  import { crossingNs, INLINE_NULL_CALLS } from '$lib/domain/cost/breakdown.ts';
  import {
    copyCurve,
    copyLandmarks,
    fitCopy,
    FLAT_SHARE,
    gigabyteCopy
  } from '$lib/domain/cost/copy.ts';
  import { COPY_SOURCES } from '$lib/domain/result/probes.ts';
  import {
    formatBytes,
    formatCount,
    formatShare,
    formatThroughput,
    formatTime
  } from '$lib/domain/text/units.ts';
  import { nearestIndex } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between, optionOf } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slider from '$lib/ui/Slider.svelte';
  import BasisTag from '../BasisTag.svelte';
  import { copyAxes, copyPoint } from './copy-axes.ts';
  import { copyTitle, PAGE_BYTES } from './copy-findings.ts';
  import RunSource from '../RunSource.svelte';

  interface Props {
    run: Run;
    id?: string;
    /** Buffer sizes to point out, such as those of well-known programs. */
    landmarks?: { name: string; bytes: number }[];
    /** More controls, such as a machine picker. */
    children?: Snippet;
  }
  const { run, id, landmarks = [], children }: Props = $props();
  // svelte-ignore state_referenced_locally (a figure keeps its anchor)
  const anchor = id ?? 'copy-curve';

  const wanted = control(`${anchor}.source`, optionOf(COPY_SOURCES, 'copy_file'));
  const bytes = control(`${anchor}.bytes`, between(0, Infinity, PAGE_BYTES));

  const sources = $derived(COPY_SOURCES.filter(({ value }) => run.result.sweeps[value]));
  const source = $derived(
    run.result.sweeps[wanted.value] ? wanted.value : (sources[0]?.value ?? wanted.value)
  );
  const curve = $derived(copyCurve(run.result, source));
  const { x, y } = $derived(copyAxes(curve));
  const flat = $derived(copyLandmarks(curve)?.flat);
  const fit = $derived(fitCopy(curve));
  const index = $derived(
    nearestIndex(
      curve.map((each) => each.bytes),
      bytes.value
    )
  );
  const point = $derived(curve[index]);
  const title = $derived(copyTitle(curve));
  const table = $derived({
    columns: ['Buffer', 'One read and write', 'Throughput'],
    rows: curve.map((each) => [
      formatBytes(each.bytes),
      formatTime(each.ns),
      formatThroughput(each.bytesPerSecond)
    ])
  });

  drawnFrom(['machine', ...INLINE_NULL_CALLS, ...COPY_SOURCES.map(({ value }) => value)]);
</script>

<Figure name="copy-curve" {id} {title} table={point && table}>
  {#snippet controls()}
    {#if sources.length > 1}
      <Segmented
        label="What is copied"
        options={sources}
        value={source}
        onchange={(value) => (wanted.value = value)}
      />
    {/if}
    {@render children?.()}
  {/snippet}

  {#if point && flat}
    {const copy = $derived(gigabyteCopy(point, crossingNs(run.result)))}
    <Plot
      {x}
      {y}
      label="Throughput against buffer size. {title}."
      onpick={(size) => (bytes.value = size)}
      rule={point.bytes}
      lines={[{ points: curve.map(copyPoint), tone: 'kernel', dots: true }]}
      marks={[
        { at: copyPoint(flat), tone: 'ink', text: 'levels off' },
        {
          at: copyPoint(point),
          tone: 'ink',
          dot: 'large',
          text: formatThroughput(point.bytesPerSecond)
        }
      ]}
    >
      {#each landmarks as landmark, order (landmark.name)}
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
    {#if landmarks.length}
      <div class="landmarks">
        {#each landmarks as landmark, order (landmark.name)}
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
    {/if}
    <Readouts
      items={[
        { value: formatCount(copy.calls), label: 'calls to copy a gigabyte' },
        { value: formatTime(copy.ns), label: 'to copy a gigabyte' },
        { value: formatShare(copy.crossingShare), label: 'of it spent crossing', tone: 'crossing' }
      ]}
    />
  {:else}
    <p class="muted">{run.result.skipped.copy_file ?? 'It was not among the probes chosen.'}</p>
  {/if}

  {#snippet caption()}
    <RunSource {run} />
    {#if point}
      {source === 'copy_zero'
        ? 'From /dev/zero to /dev/null'
        : `From one cached file to another${run.result.run.file_system ? ` on ${run.result.run.file_system}` : ''}`},
      one read and one write at a time. It levels off at {formatShare(FLAT_SHARE)} of the peak.
    {/if}
    {#if fit}
      <BasisTag basis="derived" /> Up to the peak, a round costs {formatTime(fit.fixedNs)} plus its bytes
      at
      {formatThroughput(fit.bytesPerSecond)}. A round makes two crossings.
    {/if}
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
    transform: translate(-50%, 50%);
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
