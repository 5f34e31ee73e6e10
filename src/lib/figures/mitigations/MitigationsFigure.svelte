<script lang="ts">
  import { logAxisAround } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import type { Dot, StripRow } from '$lib/charts/types.ts';
  import { isReallyMore } from '$lib/domain/cost/difference.ts';
  import type { FeaturedPair } from '$lib/domain/cost/published.ts';
  import type { Pair } from '$lib/domain/crowd/pairs.ts';
  import { describeMachine } from '$lib/domain/machine/machine.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { costRange, formatCost, formatTime } from '$lib/domain/text/units.ts';
  import { link } from '$lib/ui/links.ts';
  import BasisTag from '../BasisTag.svelte';
  import type { CausesById } from '$lib/domain/cost/causes.ts';
  import { explained } from '../breakdown/findings.ts';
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
  const marks = (on: number, off: number, shape: Dot['shape'], offShape = shape) =>
    ({
      tone: 'mitigation',
      range: [Math.min(on, off), Math.max(on, off)],
      dots: [
        { value: off, tone: 'ink', shape: offShape },
        { value: on, tone: 'mitigation', shape }
      ]
    }) satisfies Partial<StripRow>;

  const rows = $derived([
    ...ours.map((row) => {
      const isEstimate = row.basis === 'estimated';
      const { label, note } = rowLabel({
        ...row,
        machine: describeMachine(row.run.result.machine)
      });
      const isSame = isEstimate && !isReallyMore(row.onNs / row.offNs);
      return {
        ...marks(row.onNs, row.offNs, 'round', isEstimate ? 'ring' : 'round'),
        label,
        note: [row.only, note].filter(Boolean).join(', '),
        basis: row.basis,
        on: formatTime(row.onNs),
        off: isSame ? 'much the same' : offText(row),
        box: isEstimate ? row.range : undefined,
        emphasis: row === own,
        unit: 'ns'
      };
    }),
    ...cited.map((row) => ({
      ...marks(row.on, row.off, 'diamond'),
      label: row.cpu,
      note: row.year ? `as of ${row.year}, cited` : 'cited',
      basis: `cited, ${row.switched}`,
      on: formatCost(row.on, row.unit),
      off: formatCost(row.off, row.unit),
      unit: row.unit
    }))
  ]);
  // A pair that is cited in cycles, with no clock, has no place on an axis of time.
  const drawn = $derived(rows.filter(({ unit }) => unit === 'ns'));
  const times = $derived([...drawn, ...ours].flatMap(({ range }) => range));
</script>

<Figure
  name="mitigations"
  title={onOffTitle(run, own)}
  table={rows.length > 0
    ? {
        columns: ['CPU', 'Basis', 'On', 'Off'],
        rows: rows.map((row) => [row.label, row.basis, row.on, row.off])
      }
    : undefined}
>
  {#if drawn.length > 0}
    <Strip
      x={logAxisAround(times, { format: formatTime })}
      labelWidth="12rem"
      textWidth="13rem"
      rows={drawn.map((row) => ({ ...row, text: `${row.on} on, ${row.off} off` }))}
    />
  {/if}
  <p>
    {own ? copySentence(run, own) : ''}
    <b>We do not advise switching mitigations off:</b> they keep programs from reading each other’s
    memory.
    {#if own?.basis !== 'measured'}
      To measure their cost, <a href={link('/reboot/')}>boot once without them</a>.
    {/if}
  </p>

  {#snippet caption()}
    A null call with <b data-tone="mitigation">mitigations on</b> and <b data-tone="ink">off</b>: a
    ring is our estimate, in a band for its range{drawn.length > ours.length
      ? ', and diamonds are others’ measurements, of other kernels and settings'
      : ''}.
  {/snippet}
  {#snippet sources()}
    {#each ours as { run, basis, range: [min, max] } (run.id)}
      <div>
        <RunSource {run} {basis} />
        {#if min < max}Off: {costRange({ min, max }, 'ns', ' to ')}.{/if}
      </div>
    {/each}
    {#each cited as { cpu, obtained, citation, url }, index (index)}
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
