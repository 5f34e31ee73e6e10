<script lang="ts">
  import { scaleLog } from 'd3-scale';
  import { percent } from '$lib/charts/axes.ts';
  import { probeChanges } from '$lib/domain/cost/change.ts';
  import { probeLabel } from '$lib/domain/result/probes.ts';
  import { formatCost, formatNumber, type TimeUnit } from '$lib/domain/text/units.ts';
  import { comparableAcrossMethods } from '$lib/domain/result/methods.ts';
  import type { Result } from '$lib/domain/result/schema.ts';
  import { groupProbes } from '$lib/domain/result/probe-groups.ts';
  import { judgedIn } from '$lib/domain/crowd/comparison.ts';
  import RunTable from './RunTable.svelte';

  const { results, unit: wanted }: { results: Result[]; unit: TimeUnit } = $props();
  const unit = $derived(judgedIn(results, wanted));

  /** The groups that most readers want; the rest unfold. */
  const FIRST_GROUPS = 3;
  let unfolded = $state(false);

  const groups = $derived(groupProbes(results.flatMap(({ probes }) => Object.keys(probes))));
  const changes = $derived(
    results.slice(1).map((result) => probeChanges(results.slice(0, 1), [result], { unit }))
  );
  const shown = $derived(unfolded ? groups : groups.slice(0, FIRST_GROUPS));
  const costOf = ({ probes }: Result, id: string) =>
    Object.hasOwn(probes, id) ? probes[id]?.[unit] : null;
  const isRedefined = (result: Result, id: string) =>
    [result, results[0] ?? result].every((each) => costOf(each, id)) &&
    !comparableAcrossMethods(id, [result.method, results[0]?.method ?? result.method]);
  /** A bar is full at four times, either way. */
  const fromMiddle = scaleLog([1 / 4, 4], [-50, 50]).clamp(true);
  const barLength = (ratio: number) => percent(Math.abs(fromMiddle(ratio)));
</script>

<p class="small muted">
  Each cost{unit === 'cycles' ? ' in cycles' : ''}, and its ratio to A’s. Brackets mark a gap that
  two runs of one unchanged machine could show.
  {#if shown.some(({ ids }) => ids.some((id) => results.some((result) => isRedefined(result, id))))}
    † marks a probe that the two runs’ methods time differently, so it has no ratio.
  {/if}
</p>
<RunTable label="Probe" count={results.length} numeric>
  {#each shown as { heading, ids } (heading)}
    <tbody>
      <tr><th scope="rowgroup" colspan={results.length + 1} class="heading">{heading}</th></tr>
      {#each ids as id (id)}
        <tr>
          <th scope="row">{probeLabel(id)}</th>
          {#each results as result, index (index)}
            {const cost = $derived(costOf(result, id))}
            {const change = $derived(changes[index - 1]?.find(({ probe }) => probe === id))}
            <td class="number">
              <span class={{ muted: change }}>
                {!cost ? '–' : unit === 'ns' ? formatCost(cost, unit) : formatNumber(cost)}
              </span>
              {#if change?.unit === unit}
                {const { ratio } = $derived(change)}
                {const same = $derived(change.verdict === 'same')}
                <span class={['ratio', { same }]}>
                  {same ? `(${ratio.toFixed(1)}×)` : `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`}
                  <i class={{ faster: ratio < 1 }} style:width={same ? 0 : barLength(ratio)}></i>
                </span>
              {:else if index > 0}
                <span class="ratio">{isRedefined(result, id) ? '†' : ''}</span>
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
  .same {
    color: var(--muted);
    font-weight: 400;
  }
  i {
    position: absolute;
    top: 100%;
    left: 50%;
    height: 3px;
    background: var(--bad);
  }
  .faster {
    right: 50%;
    left: auto;
    background: var(--good);
  }
  button {
    margin-top: 1rem;
  }
</style>
