<script lang="ts">
  import type { Snippet } from 'svelte';
  import { afterEffects, worstAfterEffect } from '$lib/domain/cost/after-effects.ts';
  import { breakdown, conceptOf } from '$lib/domain/cost/breakdown.ts';
  import {
    formatCost,
    formatCycles,
    formatNumber,
    formatShare,
    formatTime
  } from '$lib/domain/text/units.ts';
  import { percent } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Stack from '$lib/charts/Stack.svelte';
  import { fetchTraceIndex } from '$lib/data/trace-client.ts';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { nearestTrace } from '$lib/domain/trace/nearest.ts';
  import type { TraceSummary } from '$lib/domain/trace/path.ts';
  import { hasCycles, mainUnit } from '$lib/domain/result/cycles.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf, several } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { breakdownTitle, partCosts, partSegments } from './breakdown-findings.ts';
  import BreakdownBar from './BreakdownBar.svelte';
  import NamedCycles from './NamedCycles.svelte';
  import PartSteps from './PartSteps.svelte';
  import RunSource from '../RunSource.svelte';

  interface Props {
    run: Run;
    /** The same machine with mitigations off, which divides each part in two. */
    off?: Run | null;
    published?: PublishedSource[];
    /** Fetched unless given. */
    traces?: TraceSummary[];
    id?: string;
    /** More controls, such as a machine picker. */
    children?: Snippet;
  }
  const { run, off, published = [], traces, id, children }: Props = $props();
  // svelte-ignore state_referenced_locally (a figure keeps its anchor)
  const anchor = id ?? 'breakdown';

  const UNITS = [
    { value: 'cycles', label: 'Cycles' },
    { value: 'ns', label: 'Nanoseconds' }
  ] as const;
  const chosen = control(`${anchor}.unit`, optionOf(UNITS, 'cycles'));
  const opened = control(`${anchor}.open`, several());

  const { result } = $derived(run);
  const main = $derived(mainUnit(result));
  const unit = $derived(hasCycles(result) ? chosen.value : main);
  const headline = $derived(headlineOf(result));
  const parts = $derived(breakdown(result));
  const isSplit = $derived(parts.some(({ stages }) => stages.join() === 'way-in'));
  const fetched = new Fetched(() => (traces ? null : fetchTraceIndex()));
  const evidence = $derived.by(() => {
    const causes = nearestTrace(traces ?? fetched.value ?? [], result.machine)?.causes ?? [];
    return {
      published,
      times: Object.fromEntries(causes.map(({ cause, times }) => [cause, times]))
    };
  });
  const costs = $derived({ cycles: partCosts(parts, 'cycles'), ns: partCosts(parts, 'ns') });
  // One that dwarfed the call would squeeze the bar; the chapter on after-effects shows those.
  const after = $derived(
    worstAfterEffect(
      afterEffects(result, 'pages').filter(
        ({ size, excessNs }) => size <= 128 && excessNs < headline.ns / 2
      )
    )
  );
  const later = $derived(((after?.excessNs ?? 0) / headline.ns) * headline[main]);
  const width = $derived(headline[main] + later);
  const startOf = (index: number): number =>
    parts.slice(0, index).reduce((sum, part) => sum + part[main], 0);

  function unfold(name: string, open: boolean): void {
    const others = opened.value.filter((other) => other !== name);
    if (open !== opened.value.includes(name)) opened.value = open ? [...others, name] : others;
  }
</script>

<Figure
  name="breakdown"
  {id}
  title={breakdownTitle(result, unit)}
  table={{
    columns: ['Part', 'Cycles', 'Time', 'Basis'],
    rows: [
      ...parts.map((part, at) => [
        part.name,
        hasCycles(result) ? (costs.cycles[at] ?? '') : '–',
        costs.ns[at] ?? '',
        part.basis
      ]),
      [
        'the whole call',
        hasCycles(result) ? formatCycles(headline.cycles) : '–',
        formatTime(headline.ns),
        'measured'
      ]
    ]
  }}
>
  {#snippet controls()}
    {#if hasCycles(result)}<Segmented label="Unit" options={UNITS} bind:value={chosen.value} />{/if}
    {@render children?.()}
  {/snippet}

  <BreakdownBar {result} off={off?.result} after={later} />
  {#if hasCycles(result)}<NamedCycles {parts} {result} {evidence} max={width} />{/if}
  <div class="parts">
    {#each parts as part, index (part.name)}
      <details
        bind:open={() => opened.value.includes(part.name), (open) => unfold(part.name, open)}
      >
        <summary>
          <b data-tone={conceptOf(part)}>{part.name}</b>
          <span class="number">{costs[unit][index]}</span>
          <span class="number muted">{formatShare(part.ns / headline.ns)}</span>
          <div class="place" style:left={percent((startOf(index) / width) * 100)}>
            <Stack height="4px" max={width} segments={partSegments(part, result, off?.result)} />
          </div>
        </summary>
        <PartSteps {part} {result} off={off?.result} {evidence} {unit} />
      </details>
    {/each}
    <p class="total">
      <span>
        the whole call <span class="muted">
          ({formatTime(headline.ns)} ± {formatTime(Number(headline.error_ns.toPrecision(1)))})
        </span>
      </span>
      <span class="number">{formatCost(headline[unit], unit)}</span>
    </p>
    {#if after}
      <p>
        <span>
          <b data-tone="after">later</b>, in a loop over {formatNumber(after.size)} pages
        </span>
        <span class="number">
          +{formatCost(unit === 'ns' ? after.excessNs : later, unit)}
        </span>
      </p>
    {/if}
  </div>

  {#snippet caption()}
    <RunSource {run} basis={['measured', 'derived']} />
    The call is <code>getppid</code>, through libc. Each part is a difference between measurements{isSplit
      ? ', and the way in is an upper bound'
      : ''}. Open a part to see its steps.
    {#if after}What comes <b data-tone="after">later</b> is paid by your own code, once the call has returned.{/if}
    {#if off}<b data-tone="mitigation">What mitigations add</b> comes from this machine’s run without
      them.{/if}
    {#if !result.probes.way_in}This run could not split the crossing{result.skipped.way_in
        ? ` (${result.skipped.way_in})`
        : ''}.{/if}
  {/snippet}
</Figure>

<style>
  .parts {
    margin-top: 0.75rem;
    overflow: clip;
    overflow-clip-margin: 4px;
  }
  summary,
  p {
    position: relative;
    display: grid;
    grid-template-columns: 1fr auto 2.75rem;
    margin: 0;
    padding: 0.6rem 0 0.5rem 1.1rem;
  }
  summary {
    padding-bottom: 0.7rem;
    border-bottom: 1px solid var(--rule);
    list-style: none;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary::before {
    content: '';
    position: absolute;
    top: 1.05rem;
    left: 0.1rem;
    width: 0.4rem;
    height: 0.4rem;
    border: solid var(--muted);
    border-width: 1.5px 1.5px 0 0;
    rotate: 45deg;
    transition: rotate 0.15s;
  }
  [open] > summary::before {
    rotate: 135deg;
  }
  .place {
    position: absolute;
    bottom: -2.5px;
    width: 100%;
  }
  p {
    padding-bottom: 0;
  }
  .total {
    font-weight: 700;
  }
  p > :first-child {
    margin-right: 0.5rem;
  }
  .total .muted {
    font-weight: 400;
    white-space: nowrap;
  }
</style>
