<script lang="ts">
  import { margin } from '$lib/domain/cost/interval.ts';
  import { probeLabel } from '$lib/domain/result/probes.ts';
  import { formatNumber, roughly } from '$lib/domain/text/units.ts';
  import { hasCycles } from '$lib/domain/result/cycles.ts';
  import type { Result, Timing } from '$lib/domain/result/schema.ts';
  import { galleryLink } from '$lib/figures/runs/links.ts';
  import { groupProbes } from '$lib/domain/result/probe-groups.ts';

  const { result }: { result: Result } = $props();

  const skipped = $derived(Object.entries(result.skipped));
</script>

<p class="small muted">
  The typical cost of one operation, and how near to it the next run lands, 19 times in 20.
  {hasCycles(result)
    ? 'Compare runs by their cycles, because nanoseconds follow the core’s clock.'
    : 'That holds only while the core’s clock keeps its speed.'}
  Each name leads to that probe across the gallery.
</p>
<div>
  {#each groupProbes(Object.keys(result.probes)) as { heading, ids } (heading)}
    <table>
      <thead>
        <tr>
          <th scope="col" class="heading">{heading}</th>
          <th scope="col" class="number">ns</th>
          {#if hasCycles(result)}<th scope="col" class="number">cycles</th>{/if}
          <th scope="col" class="number">±</th>
        </tr>
      </thead>
      <tbody>
        {#each ids as probe (probe)}
          {const { ns, cycles } = $derived(result.probes[probe] as Timing)}
          {const within = $derived(margin(result, probe))}
          <tr>
            <th scope="row">
              <a href={galleryLink({ probe })}>{probeLabel(probe)}</a>
            </th>
            <td class="number">{formatNumber(ns)}</td>
            {#if hasCycles(result)}<td class="number">{formatNumber(cycles)}</td>{/if}
            <td class="number muted">{within === null ? '–' : formatNumber(roughly(within))}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/each}
</div>

{#if skipped.length > 0}
  <h3>Not run on this machine</h3>
  <ul class="small">
    {#each skipped as [id, reason] (id)}
      <li>{probeLabel(id)}: <span class="muted">{reason}</span></li>
    {/each}
  </ul>
{/if}

<style>
  div {
    columns: 22rem;
    column-gap: 2.5rem;
  }
  table {
    margin-bottom: 1.5rem;
    break-inside: avoid;
  }
  .heading {
    border-color: var(--rule);
    color: var(--ink);
    font-size: var(--text-s);
    font-weight: 650;
  }
  .number {
    width: 3.4rem;
    padding-inline: 0.4rem 0;
  }
  a {
    color: inherit;
    text-decoration-color: var(--rule);
    overflow-wrap: anywhere;
  }
  a:hover {
    text-decoration-color: inherit;
  }
  ul {
    padding-left: 1.1rem;
  }
</style>
