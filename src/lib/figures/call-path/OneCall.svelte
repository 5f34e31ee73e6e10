<!-- One call in layers: five stages, and on request its functions and its instructions. -->
<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { fetchPath } from '$lib/data/trace-client.ts';
  import { CALL_IDS, CALLS, NULL_CALL, type CallId } from '$lib/domain/trace/calls.ts';
  import { nearestTrace } from '$lib/domain/trace/nearest.ts';
  import { referenceCpu, traceId } from '$lib/domain/trace/set.ts';
  import { STAGES, type Stage } from '$lib/domain/trace/stages.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn, oneOf, optionOf } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import type { View } from '../chosen/view.ts';
  import { tracesLink } from './links.ts';
  import {
    instructionCount,
    outlineTable,
    outlineTitle,
    STAGE_IDS,
    STAGE_TONES,
    stageStart,
    traceName,
    type Outline
  } from './outline.ts';
  import StageMap from './StageMap.svelte';
  import TraceSource from './TraceSource.svelte';

  const { view, outlines }: { view: View; outlines: Outline[] } = $props();

  const LAYERS = [
    { value: 'stage', label: 'Stages' },
    { value: 'function', label: 'Functions' },
    { value: 'instruction', label: 'Instructions' }
  ] as const;

  const layer = control('steps.by', optionOf(LAYERS));
  const call = control('steps.call', oneOf(CALL_IDS, NULL_CALL));
  const cursor = control('steps.at', indexIn(Infinity));

  const nearest = $derived(nearestTrace(outlines, view.run.result.machine));
  const offered = $derived([
    ...(nearest ? [nearest] : []),
    ...outlines.filter((its) => its.call !== NULL_CALL && its.setting === nearest?.setting)
  ]);
  const outline = $derived(offered.find((its) => its.call === call.value) ?? nearest);

  const unfolded = new Fetched(() =>
    outline && layer.value !== 'stage'
      ? Promise.all([import('./Walk.svelte'), fetchPath(traceId(outline))])
      : null
  );

  function unfold(stage: Stage) {
    if (outline) cursor.value = stageStart(outline, stage);
    layer.value = 'function';
  }
</script>

{#if outline}
  <Figure name="steps" title={outlineTitle(outline)} table={outlineTable(outline)}>
    {#snippet controls()}
      <Segmented label="Detail" options={LAYERS} bind:value={layer.value} />
      <select
        class="screen-only"
        aria-label="Call"
        value={outline.call}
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

    {#if layer.value !== 'stage' && unfolded.value?.[1].id === traceId(outline)}
      {const [{ default: Walk }, path] = $derived(unfolded.value)}
      <Walk {outline} {path} {cursor} byInstruction={layer.value === 'instruction'} />
    {:else}
      {#if layer.value !== 'stage' && unfolded.failed}
        <p class="notice bad" role="alert">
          That trace did not load.
          <button type="button" class="text-button" onclick={unfolded.retry}>Try again</button>
        </p>
      {/if}
      <StageMap {outline} onpick={unfold} />
      <ol class="plain">
        {#each STAGE_IDS as stage, place (stage)}
          <li data-tone={STAGE_TONES[stage]}>
            <b>{place + 1}. {STAGES[stage].name}</b>
            <small>{place ? instructionCount(outline.stages[stage]) : 'before the call'}</small>
            <span>{STAGES[stage].does}</span>
          </li>
        {/each}
      </ol>
    {/if}

    {#snippet caption()}
      A trace of {traceName(outline)}:
      {#if layer.value === 'instruction'}
        a mark is an instruction, and those of <b data-tone="mitigation">mitigations</b> stand out.
      {:else if layer.value === 'function'}
        a function hangs below its caller, and its width is instructions, not time.
      {:else}
        width is instructions, not time, so the few slow ones of the mode switch and the <b
          data-tone="mitigation"
        >
          mitigations
        </b> hardly show.
      {/if}
    {/snippet}
    {#snippet sources()}
      <TraceSource trace={outline} /> It is not the chosen machine’s own kernel, whose counts will differ
      a little. See <a href={tracesLink()}>all the traces</a>, and
      <a href={tracesLink('limits')}>what an emulator cannot show</a>.
    {/snippet}
  </Figure>
{/if}

<style>
  ol {
    display: grid;
    gap: 0.6rem 1rem;
    margin-top: 1.1rem;
  }
  li {
    padding-left: 0.6rem;
    border-left: 3px solid var(--tone);
  }
  li b {
    color: var(--tone-text);
  }
  span {
    display: block;
  }
  @media (width >= 46rem) {
    ol {
      grid-template-columns: repeat(5, minmax(0, 1fr));
    }
    li {
      padding: 0.4rem 0 0;
      border-top: 3px solid var(--tone);
      border-left: 0;
    }
    small {
      display: block;
      margin-bottom: 0.2rem;
    }
  }
</style>
