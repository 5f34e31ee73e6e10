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
  The typical cost of one operation, and how near to it the next run lands, 19 times in 20. Each
  name leads to that probe across the gallery.
</p>
<div>
  {#each groupProbes(Object.keys(result.probes)) as { heading, ids } (heading)}
    <table>
      <thead>
        <tr>
          <th scope="col" class="heading">{heading}</th>
          <th scope="col" class="number">ns</th>
          <th scope="col" class="number">±</th>
          <th scope="col" class="number">cycles</th>
        </tr>
      </thead>
      <tbody>
        {#each ids as probe (probe)}
          {const timing = $derived(result.probes[probe] as Timing)}
          {const { ns, cycles } = $derived(timing)}
          {const within = $derived(margin(probe, timing))}
          <tr>
            <th scope="row">
              <a href={galleryLink({ probe })}>{probeLabel(probe)}</a>
            </th>
            <td class="number">{formatNumber(ns)}</td>
            <td class="number muted">
              {result.quality.disturbed ? '–' : formatNumber(roughly(within))}
            </td>
            <td class="number">{hasCycles(result) ? formatNumber(cycles) : '–'}</td>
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
