<!-- Other calls against the null call, on one kernel and CPU. -->
<script lang="ts">
  import { max } from 'd3-array';
  import { formatNumber } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import { dataAddress } from '$lib/data/client.ts';
  import { TRACE_INDEX } from '$lib/data/trace-files.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { sideBySideLink } from '$lib/figures/call-path/links.ts';
  import { SETTINGS, type Traces } from '$lib/figures/call-path/traces.ts';
  import { TONES, traceName } from '$lib/figures/call-path/words.ts';
  import { CALLS, NULL_CALL } from '$lib/domain/trace/calls.ts';
  import { PURPOSES } from '$lib/domain/trace/purposes.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { acrossCalls, callsTitle, COUNTED, purposeSegments, purposeTable } from './across.ts';

  const { traces }: { traces: Traces } = $props();

  const setting = control('calls.mitigations', optionOf(SETTINGS, 'default'));
  const calls = $derived(acrossCalls(traces.index, setting.value));
  const floor = $derived(calls.find(({ call }) => call === NULL_CALL));
  const longest = $derived(max(acrossCalls(traces.index, 'default'), (its) => its.instructions));
  const rows = $derived(
    calls.map((trace) => ({
      label: CALLS[trace.call].name,
      note: CALLS[trace.call].does,
      href: floor && trace !== floor ? sideBySideLink(floor.id, trace.id) : undefined,
      text: trace.instructions
        ? formatNumber(trace.instructions)
        : `${trace.purposes.work}, none in the kernel`,
      segments: purposeSegments(trace),
      emphasis: trace === floor
    }))
  );
</script>

{#if floor}
  <Figure
    name="calls"
    title={callsTitle(calls)}
    table={purposeTable('Call', calls, ({ call }) => CALLS[call].name)}
  >
    {#snippet controls()}
      <Segmented label="Mitigations" options={SETTINGS} bind:value={setting.value} />
    {/snippet}
    <Bars {rows} max={longest} textWidth="3rem" />
    <p>
      Along each bar:
      {#each COUNTED as purpose, place (purpose)}{place ? ', ' : ''}<b data-tone={TONES[purpose]}>
          {PURPOSES[purpose].toLowerCase()}
        </b>{/each}.
    </p>
    {#snippet caption()}
      <BasisTag basis="traced" />
      <a href={dataAddress(TRACE_INDEX)} rel="external">{traceName(floor)}</a>. Instructions from
      the trap to the return. A call’s name lines it up with the null call.
    {/snippet}
  </Figure>
{/if}

<style>
  p {
    margin: 0.8rem 0 0;
  }
</style>
