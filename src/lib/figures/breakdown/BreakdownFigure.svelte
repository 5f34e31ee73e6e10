<!-- A bar a machine, on one axis. It is on the first screen, so a part's story loads on request. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { linearAxis, percentOf, setAxes } from '$lib/charts/axes.ts';
  import Ticks from '$lib/charts/Axis.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import type { CitedBeside } from '$lib/domain/crowd/listing/recent.ts';
  import { exposureNote } from '$lib/domain/machine/exposure-words.ts';
  import { hasCycles } from '$lib/domain/result/cycles.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { formatCost, formatNumber, UNITS, type TimeUnit } from '$lib/domain/text/units.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between, oneOf } from '$lib/ui/codec.ts';
  import { link } from '$lib/ui/links.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { machineLabel, rowLabel } from '../machine-label.ts';
  import { barByCause, barByTime } from './bars.ts';
  import CauseBar from './CauseBar.svelte';
  import CitedRow from './CitedRow.svelte';
  import RowHeading from './RowHeading.svelte';
  import type { CausesById } from '$lib/domain/cost/causes.ts';
  import { causesTitle, explained, mitigationShareText, timeTitle } from './findings.ts';

  interface Props {
    runs: Run[];
    causes: CausesById;
    /** The run that the title is about. */
    subject?: Run;
    /** In place of the CPUs' names, and of the title by cause. */
    labels?: string[];
    title?: (unit: TimeUnit) => string;
    /** For a page that keeps one unit for all its figures. */
    unitControl?: { value: TimeUnit };
    /** Other people's figures, which are drawn among the runs. */
    cited?: CitedBeside[];
    children?: Snippet;
  }
  const {
    runs,
    causes,
    subject,
    labels,
    title,
    unitControl,
    cited = [],
    children
  }: Props = $props();

  const KEYS = {
    cause: {
      crossing: 'mode switch',
      kernel: 'kernel code',
      mitigation: 'mitigations, against attacks like Spectre'
    },
    time: { crossing: 'kernel entry and exit', kernel: 'handler', code: 'return to the caller' }
  };
  // svelte-ignore state_referenced_locally (a figure keeps its controls)
  const asked = unitControl ?? control('breakdown.unit', oneOf(['ns', 'cycles']));
  const by = control('breakdown.by', oneOf(['cause', 'time']));
  const openRow = control('breakdown.row', between(0, 99, null));
  const openPart = control('breakdown.part', between(0, 99, null));

  const isCounted = $derived(runs.every(({ result }) => hasCycles(result)));
  const unit = $derived(isCounted ? asked.value : 'ns');
  const rows = $derived(
    explained(runs, causes).map((row, at) => ({
      ...row,
      ...rowLabel(row),
      ...(labels && { label: labels[at] ?? '' }),
      cost: headlineOf(row.run.result)[unit],
      share: by.value === 'cause' && mitigationShareText(row),
      bar: by.value === 'cause' ? barByCause(row) : barByTime(row.run.result)
    }))
  );
  // Their sources give no cycles.
  const beside = $derived(unit === 'ns' ? cited : []);
  const citedBefore = (at: number) =>
    beside.filter(({ ns }) => ns >= (rows[at - 1]?.cost ?? 0) && ns < (rows[at]?.cost ?? Infinity));
  const max = $derived(Math.max(...rows.map(({ cost }) => cost), ...beside.map(({ ns }) => ns)));
  const x = $derived.by(() => {
    const axis = linearAxis(max, { format: (tick) => (tick ? formatNumber(tick) : '') });
    return { ...axis, ticks: axis.ticks.filter((tick) => tick < 0.95 * max), at: percentOf(max) };
  });
  // prettier-ignore
  setAxes({ get x() { return x; }, get y() { return x; } });

  const open = $derived(by.value === 'cause' ? openRow.value : null);
  const story = new Fetched(() => (open === null ? null : import('./PartStory.svelte')));
  /** The part that was chosen, or else the largest. */
  const chosen = $derived.by(() => {
    const sizes = rows[open ?? -1]?.parts.map(({ ns }) => ns) ?? [];
    const at = openPart.value ?? -1;
    return at in sizes ? at : sizes.indexOf(Math.max(...sizes));
  });

  function choose(row: number, { target }: MouseEvent): void {
    const part = (target as Element).closest<HTMLElement>('[data-part]')?.dataset.part;
    const at = part && by.value === 'cause' ? Number(part) : null;
    openRow.value = row === open && (at === null || at === chosen) ? null : row;
    openPart.value = at;
    by.value = 'cause';
  }
</script>

<Figure
  name="breakdown"
  title={by.value === 'time' ? timeTitle(runs) : (title?.(unit) ?? causesTitle(rows, subject))}
  table={{
    columns: ['Machine', 'Part', 'Cost', 'Basis'],
    rows: [
      ...rows.flatMap(({ label, bar }) =>
        bar.map((part) => [label, part.name, formatCost(part[unit], unit), part.basis])
      ),
      ...beside.map(({ cpu, ns }) => [cpu, 'The whole call', formatCost(ns, 'ns'), 'published'])
    ]
  }}
>
  <p class="key">
    {#each Object.entries(KEYS[by.value]) as [tone, name] (tone)}
      <b data-tone={tone}><i></i>{name}</b>
    {/each}
    {#if rows.some(({ bar }) => bar.some(({ tone }) => tone === 'neutral'))}
      <b data-tone="neutral"><i class="hatched"></i>unexplained</b>
    {/if}
  </p>
  <div class="rows">
    {#each rows as row, at (row.run.id)}
      {#each citedBefore(at) as call (call.cpu)}<CitedRow {call} {max} />{/each}
      <button
        type="button"
        class="row"
        aria-expanded={at === open}
        onclick={(event) => choose(at, event)}
      >
        <RowHeading label={row.label} note={row.note} cost={formatCost(row.cost, unit)}>
          {#if row.share}<small data-tone="mitigation">mitigations: {row.share}</small>{/if}
        </RowHeading>
        <CauseBar
          parts={row.bar}
          {unit}
          {max}
          chosen={at === open ? chosen : undefined}
          note={exposureNote(row.machine)}
        />
      </button>
      {#if at === open && story.value}
        <story.value.default
          machine={row}
          {unit}
          {chosen}
          onchoose={(part) => (openPart.value = part)}
        />
      {:else if at === open && story.failed}
        <p class="notice bad">This did not load. Check your connection, then reload the page.</p>
      {/if}
    {/each}
    {#each citedBefore(rows.length) as call (call.cpu)}<CitedRow {call} {max} />{/each}
    <div class="axis" aria-hidden="true"><Ticks of="x" /><small>{unit}</small></div>
  </div>
  {@render children?.()}
  <div class="controls screen-only">
    {#if isCounted}
      <Segmented label="Unit" options={UNITS} bind:value={asked.value} />
    {/if}
    <Segmented
      label="Divide the call"
      options={[
        { value: 'cause', label: 'by cause' },
        { value: 'time', label: 'by time' }
      ]}
      bind:value={by.value}
    />
  </div>

  {#snippet caption()}
    {#if by.value === 'cause'}
      Each filled bar’s length is measured, and its striped parts are estimated: choose one to see
      what it is.
    {:else}
      Each part is a difference between measurements, and kernel entry is an upper bound.
    {/if}
  {/snippet}
  {#snippet sources()}
    The call is <code>getppid</code>, through libc.
    <a href={link('/method/#breakdown')}>How it is divided, and how well that tests</a>.
    {#each rows as { run, machine } (run.id)}<div>
        <a href={resultLink(run.id)}>{machineLabel(machine)}</a>
      </div>{/each}
    {#each beside as { cpu, url, study, setting } (cpu)}<div>
        {cpu}, {setting}: <a href={url}>{study}</a>
      </div>{/each}
    {#if beside.length}
      Each cited CPU is the best documented of the recent ones of its kind, or the middle one of
      those.
    {/if}
  {/snippet}
</Figure>

<style>
  .key {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1rem;
    margin: -0.5rem 0 0;
    font-size: var(--text-xs);
  }
  .key i {
    display: inline-block;
    width: 0.65em;
    height: 0.65em;
    margin-right: 0.35em;
    border-radius: 2px;
    background: var(--tone);
  }
  .rows {
    container-type: inline-size;
    margin-top: 0.2rem;
  }
  .rows :global(.row) {
    --bar-height: 1.6rem;
    display: grid;
    align-items: center;
    width: 100%;
    margin-top: 0.45rem;
    padding: 0;
    border: 0;
    background: none;
    text-align: left;
  }
  small {
    color: var(--tone-text, var(--muted));
  }
  .axis {
    position: relative;
    margin: 0.4rem 0 2rem;
    border-top: 1px solid var(--rule);
  }
  .axis small {
    position: absolute;
    top: 5px;
  }
  @container (width >= 44rem) {
    .rows :global(.row) {
      --bar-height: 2.125rem;
      grid-template-columns: 15rem minmax(0, 1fr);
      margin-top: 0.55rem;
    }
    .axis {
      margin-left: 15rem;
    }
  }
</style>
