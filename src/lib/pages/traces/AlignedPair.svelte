<!-- Two paths on one axis. What both run is faint, and a gap is what only the other runs. -->
<script lang="ts">
  import { formatNumber } from '$lib/domain/text/units.ts';
  import PathPicture from '$lib/figures/call-path/PathPicture.svelte';
  import { rowsOf } from '$lib/figures/call-path/picture.ts';
  import Scrubber from '$lib/figures/call-path/Scrubber.svelte';
  import { instructionName } from '$lib/figures/call-path/words.ts';
  import type { Path } from '$lib/domain/trace/path.ts';
  import AlignedListing from './AlignedListing.svelte';
  import { differenceStarts, lineUp, nameAgainst, placeSide } from './side-by-side.ts';

  /** `rest` is where the reader left the cursor. Until then it is on the first difference. */
  const { a, b, rest }: { a: Path; b: Path; rest: { value: number } } = $props();

  const aligned = $derived(lineUp(a, b));
  const span = $derived(aligned.length);
  const rows = $derived(rowsOf([a, b]));
  const sides = $derived(
    ([0, 1] as const).map((side) => {
      const [path, other] = side === 0 ? [a, b] : [b, a];
      const alone = aligned.filter((pair) => pair[1 - side] === null);
      return {
        path,
        name: nameAgainst(path, other),
        placed: placeSide(path, aligned, side, rows),
        own: new Set(alone.map((pair) => path.marks[pair[side] ?? -1]))
      };
    })
  );
  const starts = $derived(differenceStarts(aligned));
  let at = $derived(Math.min(span - 1, rest.value < 0 ? (starts[0] ?? 0) : rest.value));
  const text = $derived(
    sides
      .map(({ path }, side) => path.marks[aligned[at]?.[side] ?? -1])
      .map((mark, side) => `${'AB'[side]}: ${mark ? instructionName(mark) : 'nothing'}`)
      .join(', ')
  );

  const release = () => void (rest.value = at);

  function step(direction: 1 | -1, long: boolean) {
    if (!long) at = Math.max(0, Math.min(span - 1, at + direction));
    else if (direction > 0) at = starts.find((start) => start > at) ?? starts[0] ?? at;
    else at = starts.findLast((start) => start < at) ?? starts.at(-1) ?? at;
    release();
  }
</script>

<Scrubber
  label="Place in both calls"
  {text}
  {at}
  {span}
  onscrub={(place) => (at = place)}
  onstep={step}
  onrelease={release}
>
  {#each sides as { path, name, placed, own }, side (side)}
    <p>
      <b>{'AB'[side]}{name && `: ${name}`}</b>
      <span class="muted">
        {formatNumber(path.instructions)} in the kernel; {formatNumber(own.size)} that {'BA'[side]} lacks
      </span>
    </p>
    <PathPicture {placed} {rows} {span} height={7.5} isFaint={(mark) => !own.has(mark)} />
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
<AlignedListing paths={[a, b]} {aligned} {at} />

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 1rem;
    margin: 0.5rem 0 0.25rem;
  }
  /* Above the cursor, which would otherwise strike the words through. */
  p > * {
    position: relative;
    z-index: 1;
    background: var(--surface);
  }
  .controls {
    gap: 0.3rem;
    margin-block: 1rem 0.6rem;
  }
</style>
