<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import type { CausesById } from '$lib/domain/cost/causes.ts';
  import type { FeaturedPair } from '$lib/domain/cost/published.ts';
  import type { Pair } from '$lib/domain/crowd/pairs.ts';
  import { describeMachine } from '$lib/domain/machine/machine.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { costRange, formatCost, formatTime } from '$lib/domain/text/units.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { words } from '$lib/ui/codec.ts';
  import { link } from '$lib/ui/links.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import BasisTag from '../BasisTag.svelte';
  import { explained } from '../breakdown/findings.ts';
  import { rowLabel } from '../machine-label.ts';
  import RunSource from '../RunSource.svelte';
  import { offTime, onOffTitle } from './findings.ts';
  import { CALLS, isSameMachine, onAndOff, type OnOff } from './on-off.ts';
  import OnOffColumns from './OnOffColumns.svelte';

  interface Props {
    /** The run that the title is about. */
    run: Run;
    /** Every run that gets a column, with `causes` for each. */
    runs?: Run[];
    causes?: CausesById;
    /** The run's own pair, and other machines'. */
    pair?: Pair | null;
    others?: Pair[];
    cited?: FeaturedPair[];
  }
  const { run, runs = [run], causes, pair, others = [], cited = [] }: Props = $props();

  const machines = $derived(causes ? explained(runs, causes) : []);
  const pairs = $derived(pair ? [pair, ...others] : others);
  const isOwn = (each: OnOff) =>
    each.run.id === run.id || (each.basis === 'measured' && isSameMachine(each.run, run));

  const picked = control('mitigations.call', words());
  const calls = $derived(CALLS.filter(({ value }) => run.result.probes[value]));
  // A measured pair leads with the null call. Otherwise that would repeat the first screen.
  const call = $derived(
    calls.find(({ value }) => value === picked.value) ?? (pair ? calls[0] : calls.at(-1))
  );
  const entries = $derived(onAndOff(machines, pairs, call));
  const own = $derived(entries.find(isOwn));
  const isAlone = $derived(runs.length === 1 && others.length === 0);

  function machineColumn(each: OnOff) {
    const machine = describeMachine(each.run.result.machine);
    const { unprotected, avoidable } = machine;
    const notes = [
      each.only,
      unprotected && `open to ${unprotected}`,
      avoidable && `needless ${avoidable}`
    ];
    const { label } = rowLabel({ ...each, machine });
    return { ...each, label, note: notes.filter(Boolean).join(', '), isChosen: each === own };
  }
  // With only one machine there is room to show all of its calls at once.
  const columns = $derived(
    isAlone
      ? calls
          .flatMap((each) => onAndOff(machines, pairs, each))
          .map((each) => ({ ...each, label: each.call.label }))
      : entries.map(machineColumn)
  );
  const isAnyOpen = $derived(!isAlone && machines.some(({ machine }) => machine.unprotected));

  const rows = $derived([
    ...columns.map((each) => [
      each.label,
      each.basis,
      formatTime(each.onNs),
      offTime(each),
      costRange({ min: each.range[0], max: each.range[1] }, 'ns')
    ]),
    ...cited.map(({ cpu, switched, on, off, unit }) => [
      `${cpu}, null call`,
      `cited, ${switched}`,
      formatCost(on, unit),
      formatCost(off, unit),
      '–'
    ])
  ]);
</script>

<Figure
  name="mitigations"
  title={onOffTitle(run, own)}
  table={{ columns: [isAlone ? 'Call' : 'CPU', 'Basis', 'On', 'Off', 'Range of off'], rows }}
>
  {#snippet controls()}
    {#if call && !isAlone}
      <Segmented
        label="Call"
        options={calls}
        value={call.value}
        onchange={(value) => (picked.value = value)}
      />
    {/if}
  {/snippet}
  {#if columns.length > 0}<OnOffColumns {columns} />{/if}

  {#snippet caption()}
    <b data-tone="mitigation">Orange</b> is what mitigations add{columns.some(
      ({ basis }) => basis === 'estimated'
    )
      ? ', and a thin line is the range of that estimate'
      : ''}.
    {#if isAnyOpen}A machine that is open to an attack is fast partly because it is unprotected.{/if}
  {/snippet}
  {#snippet sources()}
    {#each entries as { run, basis } (run.id)}<div><RunSource {run} {basis} /></div>{/each}
    {#each cited as { cpu, obtained, citation, url }, index (index)}
      <div>
        <BasisTag basis="published" />
        <a href={url} rel="external noreferrer">{citation}</a>: {cpu}, {obtained}.
      </div>
    {/each}
    <a href={link('/method/#validation')}>How the estimate does where the answer is known</a>.
  {/snippet}
</Figure>
