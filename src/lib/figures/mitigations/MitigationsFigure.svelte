<script lang="ts">
  import { logAxis } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import type { StripRow } from '$lib/charts/types.ts';
  import { isReallyMore } from '$lib/domain/cost/difference.ts';
  import type { FeaturedPair } from '$lib/domain/cost/published.ts';
  import type { Pair } from '$lib/domain/crowd/pairs.ts';
  import { costRange } from '$lib/domain/crowd/words.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { formatCost, formatRatio, formatTime } from '$lib/domain/text/units.ts';
  import { link } from '$lib/ui/links.ts';
  import BasisTag from '../BasisTag.svelte';
  import { explained, type CausesById } from '../breakdown/findings.ts';
  import { rowLabel } from '../machine-label.ts';
  import RunSource from '../RunSource.svelte';
  import { copySentence, offText, onOffTitle } from './findings.ts';
  import { isSameMachine, onAndOff } from './on-off.ts';

  interface Props {
    /** The run that the title is about. */
    run: Run;
    /** Every run that gets a row, with `causes` for each. */
    runs?: Run[];
    causes?: CausesById;
    /** The run's own pair, and other machines'. */
    pair?: Pair | null;
    others?: Pair[];
    cited?: FeaturedPair[];
  }
  const { run, runs = [run], causes, pair, others = [], cited = [] }: Props = $props();

  const ours = $derived(
    onAndOff(causes ? explained(runs, causes) : [], pair ? [pair, ...others] : others)
  );
  const own = $derived(
    ours.find((row) => row.run.id === run.id) ??
      ours.find((row) => row.basis === 'measured' && isSameMachine(row.run, run))
  );
  const rows = $derived([
    ...ours.map((row) => ({
      label: rowLabel(row.run).label,
      note: [row.basis, row.only, rowLabel(row.run).note].filter(Boolean).join(', '),
      on: formatTime(row.onNs),
      off:
        isReallyMore(row.onNs / row.offNs) || row.basis === 'measured'
          ? offText(row)
          : 'much the same',
      ratio: row.onNs / row.offNs,
      range: [row.onNs / row.range[1], row.onNs / row.range[0]] as StripRow['range'],
      shape: row.basis === 'estimated' ? ('ring' as const) : ('round' as const),
      emphasis: row === own
    })),
    ...cited.map((row) => ({
      label: row.cpu,
      note: `cited, ${row.switched}`,
      on: formatCost(row.on, row.unit),
      off: formatCost(row.off, row.unit),
      ratio: row.on / row.off,
      range: undefined,
      shape: 'diamond' as const
    }))
  ]);
  const most = $derived(Math.max(2, ...rows.map(({ ratio, range }) => range?.[1] ?? ratio)));
  const label = 'on, as a multiple of off';
</script>

<Figure
  name="mitigations"
  title={onOffTitle(run, own)}
  table={rows.length > 0
    ? {
        columns: ['CPU', 'Basis', 'On', 'Off', 'Ratio'],
        rows: rows.map((row) => [row.label, row.note, row.on, row.off, formatRatio(row.ratio)])
      }
    : undefined}
>
  {#if rows.length > 0}
    <Strip
      x={logAxis(0.92, most * 1.1, { format: formatRatio, label })}
      textWidth="13rem"
      rows={rows.map((row) => ({
        ...row,
        tone: 'mitigation' as const,
        text: `${row.on} on, ${row.off} off`,
        dots: [{ value: row.ratio, tone: 'mitigation' as const, shape: row.shape }]
      }))}
    />
  {/if}
  <p>
    {own ? copySentence(run, own) : ''}
    <b>We do not advise switching mitigations off:</b> they keep programs from reading each other’s
    memory.
    {#if own?.basis !== 'measured'}
      To measure their cost, <a href={link('/reboot/')}>reboot once</a>.
    {/if}
  </p>

  {#snippet caption()}
    A ring is an estimate and its line the range{cited.length > 0
      ? '; diamonds are other people’s pairs, of which only the ratios compare'
      : ', and a dot is measured'}.
  {/snippet}
  {#snippet sources()}
    {#each ours as { run, basis, range: [min, max] } (run.id)}
      <div>
        <RunSource {run} {basis} />
        {#if min < max}Off: {costRange({ min, max }, 'ns', ' to ')}.{/if}
      </div>
    {/each}
    {#each cited as { cpu, obtained, citation, url } (cpu)}
      <div>
        <BasisTag basis="published" />
        <a href={url} rel="external noreferrer">{citation}</a>: {cpu}, {obtained}.
      </div>
    {/each}
    <a href={link('/method/#validation')}>How the estimate does where the answer is known</a>.
  {/snippet}
</Figure>

<style>
  p {
    max-width: 44rem;
    margin: 0;
    padding-top: 0.5rem;
  }
</style>
