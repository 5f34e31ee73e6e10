<script lang="ts">
  import { probeLabel } from '$lib/domain/result/probes.ts';
  import { formatNumber, formatTime, type TimeUnit } from '$lib/domain/text/units.ts';
  import { hasCycles } from '$lib/domain/result/cycles.ts';
  import type { Result, Timing } from '$lib/domain/result/schema.ts';
  import { groupProbes } from '$lib/domain/result/probe-groups.ts';
  import { changesBetween } from '$lib/domain/crowd/comparison.ts';
  import RunTable from './RunTable.svelte';

  const { results, unit: wanted }: { results: Result[]; unit: TimeUnit } = $props();
  const unit = $derived(results.every(hasCycles) ? wanted : 'ns');

  /** The groups that most readers want; the rest unfold. */
  const FIRST_GROUPS = 3;
  let unfolded = $state(false);

  const groups = $derived(groupProbes(results.flatMap(({ probes }) => Object.keys(probes))));
  const changes = $derived(
    results.map((result) => changesBetween(results[0] ?? result, result, unit))
  );
  const timingsOf = (id: string) =>
    results.map(({ probes }) => (Object.hasOwn(probes, id) ? probes[id] : undefined));
  const ratioOf = (timing: Timing, base?: Timing) =>
    base?.[unit] && timing[unit] ? timing[unit] / base[unit] : null;
  /** A bar is full at four times, either way. */
  const barLength = (ratio: number) => `${Math.min(1, Math.abs(Math.log2(ratio)) / 2) * 50}%`;
</script>

<p class="small muted">
  Each cost{unit === 'cycles' ? ' in cycles' : ''}, and its ratio to A’s. ≈ marks a gap that two
  runs of one unchanged machine could show, through its clock or by chance.
</p>
<RunTable label="Probe" count={results.length} numeric>
  {#each unfolded ? groups : groups.slice(0, FIRST_GROUPS) as { heading, ids } (heading)}
    <tbody>
      <tr><th scope="rowgroup" colspan={results.length + 1} class="heading">{heading}</th></tr>
      {#each ids as id (id)}
        {const timings = $derived(timingsOf(id))}
        <tr>
          <th scope="row">{probeLabel(id)}</th>
          {#each timings as timing, index (index)}
            {const ratio = $derived(timing && index > 0 ? ratioOf(timing, timings[0]) : null)}
            <td class="number">
              <span class={{ muted: ratio }}>
                {timing
                  ? unit === 'ns'
                    ? formatTime(timing.ns)
                    : formatNumber(timing.cycles)
                  : '–'}
              </span>
              {#if ratio && changes[index]?.has(id)}
                {const same = $derived(changes[index]?.get(id)?.verdict === 'same')}
                <span class="ratio">
                  {same ? '≈' : `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`}
                  <i class={{ cheaper: ratio < 1 }} style:width={same ? 0 : barLength(ratio)}></i>
                </span>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  {/each}
</RunTable>
{#if groups.length > FIRST_GROUPS}
  <button
    type="button"
    class="button screen-only"
    aria-expanded={unfolded}
    onclick={() => (unfolded = !unfolded)}
  >
    {unfolded ? 'Show fewer probes' : 'Show every probe'}
  </button>
{/if}

<style>
  .heading {
    padding-top: 1rem;
    font-weight: 650;
  }
  td.number {
    white-space: normal;
  }
  .ratio {
    position: relative;
    display: inline-block;
    width: 3.25rem;
    font-weight: 650;
  }
  i {
    position: absolute;
    top: 100%;
    left: 50%;
    height: 3px;
    background: var(--bad);
  }
  .cheaper {
    right: 50%;
    left: auto;
    background: var(--good);
  }
  button {
    margin-top: 1rem;
  }
</style>
