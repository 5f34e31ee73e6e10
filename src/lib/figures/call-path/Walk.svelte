<!-- A trace as functions or as instructions, with a cursor and what is happening under it. -->
<script lang="ts">
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import Scrubber from '$lib/charts/Scrubber.svelte';
  import { statesOf, type MachineState } from '$lib/domain/trace/machine-state.ts';
  import type { Mark, Path } from '$lib/domain/trace/path.ts';
  import { STAGES } from '$lib/domain/trace/stages.ts';
  import FunctionName from './FunctionName.svelte';
  import Listing from './Listing.svelte';
  import MachinePanel from './MachinePanel.svelte';
  import { describeMark, instructionName, toneOf } from './marks.ts';
  import { instructionCount, STAGE_TONES } from './outline.ts';
  import PathPicture from './PathPicture.svelte';
  import { placeMark, rowsOf } from './picture.ts';
  import { legsOf, nextStop, type Leg } from './walk.ts';

  interface Props {
    path: Path;
    byInstruction: boolean;
    cursor: { value: number };
  }
  const { path, byInstruction, cursor }: Props = $props();

  const MOST_NAMED = 8;

  const span = $derived(path.marks.length);
  const rows = $derived(rowsOf([path]));
  const placed = $derived(path.marks.map((_, place) => placeMark(path, place, rows, place)));
  const legs = $derived(legsOf(path));
  const states = $derived(statesOf(path));
  const notable = $derived(path.marks.flatMap(({ note }, place) => (note ? place : [])));

  const at = $derived(Math.min(cursor.value, span - 1));
  const mark = $derived(path.marks[at] as Mark);
  const leg = $derived(legs.findLast(({ from }) => from <= at) as Leg);
  const { name, says } = $derived(byInstruction ? describeMark(mark) : leg);

  function step(direction: 1 | -1, long = false) {
    const starts = legs.map(({ from }) => from);
    if (!byInstruction) cursor.value = nextStop(starts, leg.from, direction);
    else if (long) cursor.value = nextStop(notable, at, direction);
    else cursor.value = (at + direction + span) % span;
  }
</script>

<Scrubber
  label="Place in the call"
  text="{STAGES[leg.stage]}: {byInstruction ? `${at + 1}, ${instructionName(mark)}` : name}"
  {at}
  {span}
  onscrub={(place) => (cursor.value = place)}
  onstep={step}
>
  <PathPicture {placed} {rows} {span} height={9} functionsOnly={!byInstruction} />
  {#if !byInstruction}
    <i
      class="screen-only"
      style:left={percent(percentOf(span)(leg.from))}
      style:width={percent(percentOf(span)(leg.to - leg.from))}
    ></i>
  {/if}
</Scrubber>

<div class={['below', { byInstruction }]}>
  <div>
    <div class="controls screen-only">
      <button type="button" class="button" onclick={() => step(-1)}>Back</button>
      <button type="button" class="button primary" onclick={() => step(1)}>Next</button>
      {#if byInstruction}
        <button type="button" class="button" onclick={() => step(1, true)}>Skip ahead</button>
      {/if}
    </div>
    <p aria-live="polite">
      <small>{STAGES[leg.stage]}</small><br />
      <b data-tone={byInstruction ? toneOf(mark) : STAGE_TONES[leg.stage]}>{name}.</b>
      {says}
    </p>
  </div>
  {#if byInstruction}
    <Listing label="Around the cursor" {path} placeAt={(offset) => at + offset} />
    <MachinePanel
      arch={path.recorded.arch}
      now={states[at] as MachineState}
      before={states[Math.max(0, at - 1)] as MachineState}
    />
  {:else}
    <ul class="plain">
      {#each leg.functions.slice(0, MOST_NAMED) as [name, count] (name)}
        <li><FunctionName {path} {name} /> <small>{instructionCount(count)}</small></li>
      {/each}
      {#if leg.functions.length > MOST_NAMED}
        <li><small>and {leg.functions.length - MOST_NAMED} more functions</small></li>
      {/if}
    </ul>
  {/if}
</div>

<style>
  i {
    position: absolute;
    inset-block: 0;
    background: color-mix(in srgb, var(--ink) 10%, transparent);
  }
  .below {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.6rem 1.25rem;
    min-height: 12rem;
    margin-top: 0.9rem;
  }
  .controls {
    gap: 0.3rem;
  }
  p {
    min-height: 4lh;
    margin: 0.5rem 0 0;
  }
  li {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.5rem;
  }
  small {
    white-space: nowrap;
  }
  @media (width >= 56rem) {
    .below {
      grid-template-columns: 1fr 1fr;
    }
    .byInstruction {
      grid-template-columns: minmax(15rem, 1fr) minmax(0, 1fr) 19rem;
    }
  }
</style>
