<!-- Two paths on one axis. What both run is faint, and a gap is what only the other runs. -->
<script lang="ts">
  import PathPicture from '$lib/figures/call-path/PathPicture.svelte';
  import { rowsOf } from '$lib/figures/call-path/picture.ts';
  import Scrubber from '$lib/charts/Scrubber.svelte';
  import Listing from '$lib/figures/call-path/Listing.svelte';
  import { describeMark, instructionName, toneOf } from '$lib/figures/call-path/marks.ts';
  import { nextStop } from '$lib/figures/call-path/walk.ts';
  import type { Path } from '$lib/domain/trace/path.ts';
  import { differenceStarts, lineUp, nameAgainst, placeSide, sideCounts } from './side-by-side.ts';

  /** The cursor is negative until the reader moves it, and then shows on the first difference. */
  const { a, b, cursor }: { a: Path; b: Path; cursor: { value: number } } = $props();

  const aligned = $derived(lineUp(a, b));
  const span = $derived(aligned.length);
  const rows = $derived(rowsOf([a, b]));
  /** A deep call needs more room, or its rows would be too thin to see. */
  const height = $derived(Math.max(5.5, 0.3 * rows.all));
  const sides = $derived(
    ([0, 1] as const).map((side) => {
      const [path, other] = side === 0 ? [a, b] : [b, a];
      const alone = aligned.filter((pair) => pair[1 - side] === null);
      return {
        path,
        name: nameAgainst(path, other),
        placed: placeSide(path, aligned, side, rows),
        own: new Set(alone.flatMap((pair) => path.marks[pair[side] ?? -1] ?? []))
      };
    })
  );
  const starts = $derived(differenceStarts(aligned));
  const at = $derived(Math.min(span - 1, cursor.value < 0 ? (starts[0] ?? 0) : cursor.value));
  const marks = $derived(sides.map(({ path }, side) => path.marks[aligned[at]?.[side] ?? -1]));
  const mark = $derived(marks[0] ?? marks[1]);
  const text = $derived(
    marks.map((its, side) => `${'AB'[side]}: ${its ? instructionName(its) : 'nothing'}`).join(', ')
  );

  function step(direction: 1 | -1, long: boolean) {
    cursor.value = long ? nextStop(starts, at, direction) : Math.max(0, at + direction);
  }
</script>

<Scrubber
  label="Place in both calls"
  {text}
  {at}
  {span}
  onscrub={(place) => (cursor.value = place)}
  onstep={step}
>
  {#each sides as { path, name, placed, own }, side (side)}
    <p class="side">
      <b>{'AB'[side]}{name && `: ${name}`}</b>
      <span class="muted">{sideCounts(path, [...own], side ? 'A' : 'B')}</span>
    </p>
    <PathPicture {placed} {rows} {span} {height} isFaint={(mark) => !own.has(mark)} />
  {/each}
</Scrubber>
<div class="controls screen-only">
  <button type="button" class="button" disabled={!starts.length} onclick={() => step(-1, true)}>
    Previous
  </button>
  <button type="button" class="button" disabled={!starts.length} onclick={() => step(1, true)}>
    Next difference
  </button>
</div>
<div class="listings">
  {#each sides as { path }, side (side)}
    <Listing
      label="Trace {'AB'[side]} around the cursor"
      {path}
      placeAt={(offset) => aligned[at + offset]?.[side]}
    />
  {/each}
</div>
{#if mark}
  {const { name, says } = $derived(describeMark(mark))}
  <p class="says"><b data-tone={toneOf(mark)}>{name}.</b> {says}</p>
{/if}

<style>
  .side {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 1rem;
    margin: 0.5rem 0 0.25rem;
  }
  /* Above the cursor, which would otherwise strike the words through. */
  .side > * {
    position: relative;
    z-index: 1;
    background: var(--surface);
  }
  .controls {
    gap: 0.3rem;
    margin-block: 1rem 0.6rem;
  }
  .listings {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.5rem;
  }
  .says {
    min-height: 2lh;
    margin: 0.6rem 0 0;
  }
</style>
