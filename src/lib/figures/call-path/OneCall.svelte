<!-- The functions and instructions of one traced call, on the traced CPU most like the run's. -->
<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { fetchPath } from '$lib/data/trace-client.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { CALLS, NULL_CALL, type CallId } from '$lib/domain/trace/calls.ts';
  import { nearestTrace } from '$lib/domain/trace/nearest.ts';
  import { MAIN_CPU, referenceCpu, traceId, type TraceKey } from '$lib/domain/trace/set.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn, oneOf, optionOf } from '$lib/ui/codec.ts';
  import { link } from '$lib/ui/links.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import LoadFailed from '../runs/LoadFailed.svelte';
  import { outlineTable, outlineTitle, traceName } from './outline.ts';
  import TraceSource from './TraceSource.svelte';
  import Walk from './Walk.svelte';

  const { run }: { run: Run } = $props();

  const LAYERS = [
    { value: 'function', label: 'Functions' },
    { value: 'instruction', label: 'Instructions' }
  ] as const;
  /** Beside the null call, these show errno, a pointer's check, blocking and many returns. */
  const TEACHING: CallId[] = ['invalid', 'read', 'read-blocking', 'stat'];

  const layer = control('steps.by', optionOf(LAYERS));
  const call = control('steps.call', oneOf<CallId>([NULL_CALL, ...TEACHING]));
  const cursor = control('steps.at', indexIn(Infinity));

  const nearest = $derived(nearestTrace(run.result.machine));
  const offered = $derived([
    nearest,
    ...TEACHING.map((call): TraceKey => ({ ...nearest, cpu: MAIN_CPU, call }))
  ]);
  const id = $derived(traceId(offered.find((its) => its.call === call.value) ?? nearest));
  const fetched = new Fetched(() => fetchPath(id));
  const path = $derived(fetched.value);
</script>

{#if fetched.failed}<LoadFailed what="That trace" retry={fetched.retry} />{/if}
{#if path}
  <Figure name="steps" title={outlineTitle(path)} table={outlineTable(path)}>
    {#snippet controls()}
      <Segmented label="Detail" options={LAYERS} bind:value={layer.value} />
      <select
        class="screen-only"
        aria-label="Call"
        value={call.value}
        onchange={({ currentTarget }) => {
          call.value = currentTarget.value as CallId;
          cursor.value = 0;
        }}
      >
        {#each offered as { call, cpu } (call)}
          <option value={call}>{CALLS[call].name}, on {referenceCpu(cpu).name}</option>
        {/each}
      </select>
    {/snippet}

    <Walk {path} {cursor} byInstruction={layer.value === 'instruction'} />

    {#snippet caption()}
      A trace of {traceName(path)}:
      {#if layer.value === 'instruction'}
        a mark is an instruction, and those of <b data-tone="mitigation">mitigations</b> stand out.
      {:else}
        a function hangs below its caller, and its width is instructions, not time.
      {/if}
    {/snippet}
    {#snippet sources()}
      <TraceSource trace={path} /> It is not the chosen machine’s own kernel, whose counts will differ
      a little. See <a href={link('/traces/')}>all the traces</a>, and
      <a href={link('/traces/#limits')}>what an emulator cannot show</a>.
    {/snippet}
  </Figure>
{/if}
