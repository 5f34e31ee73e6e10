<script lang="ts">
  import { formatShare, formatTime } from '$lib/domain/text/units.ts';
  import { percent } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';

  const { run }: { run: Run } = $props();
  const { way_in: wayIn, way_out: wayOut } = $derived(run.result.probes);
</script>

{#if wayIn && wayOut && wayIn.ns + wayOut.ns > 0}
  {const share = $derived(wayIn.ns / (wayIn.ns + wayOut.ns))}
  {const turn = $derived(percent(12 + 76 * share))}
  {const ways = $derived([
    ['way in', formatTime(wayIn.ns)],
    ['from the timestamp back', formatTime(wayOut.ns)]
  ])}
  <Figure
    name="timestamps"
    title="The kernel’s timestamp falls {formatShare(share)} of the way through the call"
    table={{ columns: ['Part', 'Time'], rows: ways }}
  >
    <svg
      role="img"
      aria-label="Your code reads the clock, the kernel reads it during the call, and your code reads it again."
    >
      <rect y="72" width="100%" height="68" rx="8" />
      <text x="10" y="60" class="side">your code</text>
      <text x="10" y="92" class="side">the kernel</text>
      <g data-tone="code">
        <line x1="0" x2="12%" y1="32" y2="32" /><line x1="88%" x2="100%" y1="32" y2="32" />
      </g>
      <g data-tone="crossing">
        <line x1="12%" x2={turn} y1="32" y2="106" /><line x1={turn} x2="88%" y1="106" y2="32" />
      </g>
      <circle cx="12%" cy="32" r="6" /><circle cx={turn} cy="106" r="6" /><circle
        cx="88%"
        cy="32"
        r="6"
      />
      <text x="12%" y="16">before</text><text x={turn} y="130">inside</text><text x="88%" y="16">
        after
      </text>
      <g data-tone="crossing" class="ways">
        <text x="12%" y="162" text-anchor="start">{ways[0]?.join(': ')}</text>
        <text x="88%" y="162" text-anchor="end">{ways[1]?.join(': ')}</text>
      </g>
    </svg>
    {#snippet caption()}
      <RunSource {run} /> The two add up to a <code>clock_gettime</code> call, not to the null call.
    {/snippet}
  </Figure>
{/if}

<style>
  svg {
    display: block;
    width: 100%;
    height: 170px;
  }
  rect {
    fill: var(--sunken);
  }
  line {
    stroke: var(--tone);
    stroke-width: 3;
  }
  circle,
  text {
    fill: var(--tone-text, var(--ink));
  }
  svg > text {
    text-anchor: middle;
  }
  svg > .side {
    fill: var(--muted);
    font-size: var(--text-xs);
    text-anchor: start;
  }
  .ways {
    font-weight: 650;
  }
</style>
