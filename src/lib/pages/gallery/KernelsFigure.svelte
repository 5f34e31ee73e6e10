<script lang="ts">
  import { max, sort } from 'd3-array';
  import { scaleLinear } from 'd3-scale';
  import { linearAxis, percent } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Plot from '$lib/charts/Plot.svelte';
  import type { Tone } from '$lib/charts/types.ts';
  import { evenSample } from '$lib/domain/crowd/crowd.ts';
  import {
    bestKnownUpgrade,
    kernelsOf,
    linesOver,
    ratiosOver,
    releaseNumber,
    timersOf,
    typicalChange,
    upgradeEffect,
    type KernelLine,
    type Upgrade
  } from '$lib/domain/crowd/listing/kernels.ts';
  import { formatCost, formatNumber } from '$lib/domain/text/units.ts';
  import { listed } from '$lib/domain/text/words.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { galleryLink } from '$lib/figures/runs/links.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { words } from '$lib/ui/codec.ts';
  import { link } from '$lib/ui/links.ts';
  import { panelsOf, tracedReason, type TracedLine } from './panels.ts';

  const { lines, traced }: { lines: KernelLine[]; traced: TracedLine[] } = $props();

  type Line = { costs: Record<string, number>; isOff?: boolean };
  const MOST_LINES = 16;

  const versions = $derived(kernelsOf([...lines, ...traced]));
  const yours = $derived(lines.filter(({ source }) => source === 'private'));
  const usual = $derived(bestKnownUpgrade(yours) ?? bestKnownUpgrade(lines) ?? versions);
  const ends = [control('kernels.from', words()), control('kernels.to', words())];
  const upgrade = $derived(
    ends.map(({ value }, end) => (versions.includes(value) ? value : usual[end])) as Upgrade
  );
  const timers = $derived(timersOf(linesOver(lines, upgrade)));
  const title = $derived(
    `From Linux ${upgrade.join(' to ')}, a call ${upgradeEffect(lines, upgrade)}`
  );

  const x = $derived.by(() => {
    const releases = versions.map(releaseNumber);
    const at = scaleLinear([releases[0] ?? 0, releases.at(-1) ?? 1], [0, 100]);
    const [from, to] = upgrade.map(releaseNumber) as [number, number];
    // Two labels that would touch are written as one, between their kernels.
    const isTight = Math.abs(at(to) - at(from)) < 25;
    const format = (tick: number) => (isTight ? upgrade.join('–') : upgrade[+(tick === to)]) ?? '';
    return { at, valueAt: at.invert, format, ticks: isTight ? [(from + to) / 2] : [from, to] };
  });
  const band = $derived(upgrade.map((end) => x.at(releaseNumber(end))).sort((a, b) => a - b));

  /** The lines that have both kernels are in colour, and are drawn over the others. */
  const seriesOf = (own: Line[], tone: Tone) =>
    sort(evenSample(own, MOST_LINES), (line) => linesOver([line], upgrade).length).map((line) => ({
      points: kernelsOf([line]).map((at) => ({ x: releaseNumber(at), y: line.costs[at] ?? 0 })),
      tone: linesOver([line], upgrade).length > 0 ? tone : 'neutral',
      thin: true,
      dots: true
    }));
  const choose = (next: string[]) => ends.forEach((end, at) => (end.value = next[at] ?? ''));
  const row = (name: string, { costs }: Line, say: (value: number) => string) => [
    name,
    ...versions.map((version) => (costs[version] ? say(costs[version]) : '–'))
  ];
  const table = $derived({
    columns: ['Machine', ...versions],
    rows: [
      ...lines.map((line) =>
        row(`${line.cpu} (${line.study || line.source})`, line, (n) => formatCost(n, line.unit))
      ),
      ...traced.map((line) =>
        row(`${line.cpu}, instructions${line.isOff ? ', mitigations off' : ''}`, line, String)
      )
    ]
  });
</script>

{#snippet panel(name: string, note: string, own: Line[], tone: Tone)}
  {const ratios = $derived(ratiosOver(own, upgrade))}
  {const top = $derived(max(own.flatMap(({ costs }) => Object.values(costs))) ?? 1)}
  {const y = $derived(linearAxis(top, { format: formatNumber }))}
  <li>
    <button
      type="button"
      class="text-button"
      title="Show the upgrade that is best known for it"
      onclick={() => choose(bestKnownUpgrade(own) ?? [])}
    >
      {name}
    </button>
    {#if ratios.length > 0}
      <b data-tone={tone}>{typicalChange(ratios)}</b>
    {/if}
    <small>{note}</small>
    <Plot
      {x}
      y={{ ...y, ticks: [0, y.valueAt(100)] }}
      lines={seriesOf(own, tone)}
      label="{name} by kernel version: {note}"
    >
      <i style:left={percent(band[0] ?? 0)} style:right={percent(100 - (band[1] ?? 0))}></i>
    </Plot>
  </li>
{/snippet}

<Figure name="kernels" {title} {table}>
  {#snippet controls()}
    {#each ends as end, at (at)}
      <label>
        <span class="muted">{at === 0 ? 'From Linux' : 'to'}</span>
        <select value={upgrade[at]} onchange={(event) => (end.value = event.currentTarget.value)}>
          {#each versions as version (version)}<option>{version}</option>{/each}
        </select>
      </label>
    {/each}
    {#if timers.length > 0}<small>Timed by {listed(timers)}</small>{/if}
  {/snippet}

  <ul class="plain">
    {#each panelsOf(lines, upgrade) as { key, name, note, source, lines: own } (key)}
      {@render panel(name, note, own, source === 'published' ? 'ink' : 'series-1')}
    {/each}
  </ul>
  <ul class="plain traced">
    <li class="reason">
      {tracedReason(traced, upgrade) ??
        `We traced x86-64 on Linux ${kernelsOf(traced).join(', ')}.`}
      <a href={link('/traces/')}>See the traces</a>.
    </li>
    {#each [true, false] as isOff (isOff)}
      {const own = $derived(traced.filter((line) => line.isOff === isOff))}
      {const name = $derived(`Mitigations ${isOff ? 'off' : 'on'}`)}
      {@render panel(name, 'x86-64, instructions', own, isOff ? 'kernel' : 'mitigation')}
    {/each}
  </ul>

  {#snippet caption()}
    Each line is one machine with one call, method and mitigation setting; a kernel’s configuration
    and compiler change with its version, so a step is no proof of a regression.
  {/snippet}
  {#snippet sources()}
    <BasisTag basis="published" /> Most sources do not state their mitigations.
    <a href={galleryLink({ cited: true, source: 'published' }, 'explore')}>The table</a> gives each
    one’s caveats. <BasisTag basis="traced" /> Counts of instructions in Debian’s kernels, which are not
    times. A change under 5% counts as none. To add a line, submit a run from before and after an upgrade.
  {/snippet}
</Figure>

<style>
  ul {
    --plot-height: 4.5rem;
    --plot-left: 2.25rem;
    --plot-right: 0.25rem;
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr));
    gap: 0.5rem 1.25rem;
  }
  li:not(.reason) {
    display: grid;
    grid-template-columns: 1fr auto;
    place-content: end stretch;
    align-items: baseline;
  }
  li > small,
  li > :global(.plot) {
    grid-column: 1 / -1;
  }
  button {
    justify-self: start;
    color: inherit;
    font-weight: 650;
    text-align: left;
    text-decoration-color: var(--neutral);
  }
  i {
    position: absolute;
    inset-block: 0;
    background: color-mix(in srgb, var(--neutral) 16%, transparent);
  }
  .traced {
    margin-top: 0.5rem;
    padding-top: 1rem;
    border-top: 1px solid var(--rule);
  }
  .reason {
    grid-column: span 2;
  }
</style>
