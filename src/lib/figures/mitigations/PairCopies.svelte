<script lang="ts">
  import { formatBytes, formatRatio, formatThroughput } from '$lib/domain/text/units.ts';
  import DataTable from '$lib/charts/DataTable.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import type { Result } from '$lib/domain/result/schema.ts';
  import { copyAxes, copyPoint } from '../copy/copy-axes.ts';
  import { copyContrast, copyContrastTitle, extraTime } from './pair-copy.ts';

  const { on, off }: { on: Result; off: Result } = $props();

  const contrast = $derived(copyContrast(on, off));
  const title = $derived(copyContrastTitle(contrast));
  const { x, y } = $derived(copyAxes(contrast.flatMap((each) => [each.on, each.off])));
  const extra = $derived(extraTime(contrast));
  const table = $derived({
    columns: ['Buffer', 'Off', 'On', 'Ratio'],
    rows: contrast.map((each) => [
      formatBytes(each.bytes),
      formatThroughput(each.off.bytesPerSecond),
      formatThroughput(each.on.bytesPerSecond),
      formatRatio(each.ratio)
    ])
  });
</script>

<div>
  <p><b>{title}</b></p>
  {#if contrast.length}
    <div class="plots">
      <Plot
        {x}
        {y}
        height="11rem"
        label="Throughput against buffer size, mitigations on and off"
        lines={[
          { name: 'off', tone: 'crossing', points: contrast.map(({ off }) => copyPoint(off)) },
          { name: 'on', tone: 'mitigation', points: contrast.map(({ on }) => copyPoint(on)) }
        ]}
      />
      <Plot
        {x}
        y={extra.y}
        height="11rem"
        label="Extra time against buffer size. {title}."
        lines={[{ points: extra.points, tone: 'mitigation' }]}
      />
    </div>
    <details>
      <summary>The copy’s numbers</summary>
      <DataTable {table} label={title} />
    </details>
  {/if}
</div>

<style>
  p {
    margin: 0 0 0.6rem;
  }
  .plots {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 0.75rem 1.5rem;
  }
  summary {
    width: fit-content;
    padding-block: 0.3rem;
    color: var(--muted);
    font-size: var(--text-xs);
  }
</style>
