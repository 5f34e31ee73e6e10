<!-- What mitigations add to the path on each CPU, and how little that says of what they cost. -->
<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { NULL_CALL } from '$lib/domain/trace/calls.ts';
  import { limitsOf } from '$lib/domain/trace/limits.ts';
  import { nearestTrace } from '$lib/domain/trace/nearest.ts';
  import { MAIN_KERNEL } from '$lib/domain/trace/set.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { words } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import BasisTag from '../BasisTag.svelte';
  import Cite from '../Cite.svelte';
  import RunSource from '../RunSource.svelte';
  import CpuSelect from './CpuSelect.svelte';
  import DefenceCard from './DefenceCard.svelte';
  import { tracesLink } from './links.ts';
  import { LoadedPaths } from './loaded-paths.svelte.ts';
  import LoadNotice from './LoadNotice.svelte';
  import { mitigationTable, onOffTitle } from './on-off.ts';
  import OnOffPicture from './OnOffPicture.svelte';
  import PricedRows from './PricedRows.svelte';
  import { pricedRows, REPLAYS } from './prices.ts';
  import { onAndOff, SETTINGS, withChange, type Traces } from './traces.ts';
  import TraceSource from './TraceSource.svelte';
  import { particularCpus } from './words.ts';

  interface Props {
    run: Run;
    traces: Traces;
    published: PublishedSource[];
  }
  const { run, traces, published }: Props = $props();

  drawnFrom(['machine', ...REPLAYS]);
  // The CPU and the switch follow the machine until the reader chooses.
  const cpu = control('mitigation-path.cpu', words());
  const setting = control('mitigation-path.mitigations', words());
  const defence = control('mitigation-path.defence', words());

  const facts = $derived(run.result.machine);
  const nulls = $derived(traces.index.filter(({ call }) => call === NULL_CALL));
  const nearest = $derived(nearestTrace(nulls, facts));
  const wanted = $derived(
    nearest &&
      withChange(nulls, nearest, {
        cpu: nulls.find((its) => its.cpu === cpu.value)?.cpu ?? nearest.cpu
      })
  );
  const loaded = new LoadedPaths(
    () => onAndOff(nulls, wanted),
    () => traces.paths
  );
  const [on, off] = $derived(loaded.value);
  const isOn = $derived((setting.value || nearest?.setting) !== 'off');

  const rows = $derived(on ? pricedRows(on, run.result, published) : []);
  const picked = $derived(rows.find(({ id }) => id === defence.value)?.id ?? null);
  const chosen = $derived(picked ?? rows[0]?.id ?? '');
  const source = $derived(rows.find(({ price }) => price?.source)?.price?.source);
  const limits = $derived(
    (on ? limitsOf(on.cpu) : [])
      .flatMap((limit) => (particularCpus(limit).length > 0 ? limit.says : []))
      .join(' ')
  );
</script>

{#if on && off}
  <Figure name="mitigation-path" title={onOffTitle(on, off)} table={mitigationTable(on, facts)}>
    {#snippet controls()}
      <Segmented
        label="Mitigations"
        options={SETTINGS}
        value={isOn ? 'default' : 'off'}
        onchange={(value) => (setting.value = value)}
      />
      <CpuSelect among={nulls} value={wanted?.cpu} onchange={(value) => (cpu.value = value)} />
    {/snippet}
    <LoadNotice {loaded} />
    <OnOffPicture {on} {off} {isOn} {picked} />
    <PricedRows {rows} {chosen} onchoose={(id) => (defence.value = id)} />
    <DefenceCard ids={rows.map(({ id }) => id)} {chosen} {facts} />
    {#snippet caption()}
      <TraceSource path={isOn ? on : off} /> A reference kernel; each defence was named by switching it
      off alone{on.attribution === 'carried' ? ` on Linux ${MAIN_KERNEL}` : ''}. Some marks replace
      a return or a no-op, so they outnumber what is added. The emulator
      <a href={tracesLink('limits')}>cannot show</a>
      {on.recorded.arch === 'x86_64' ? 'time, what IBRS does inside the CPU, or FRED' : 'time'}.
      {limits}
      {#if source}<BasisTag basis="published" /> <Cite {source} />.{/if}
      {#if rows.some(({ price }) => price?.basis === 'replayed')}
        <RunSource {run} basis="replayed" />
      {/if}
      Cycles are an estimate: one occurrence’s, times the count.
    {/snippet}
  </Figure>
{/if}
