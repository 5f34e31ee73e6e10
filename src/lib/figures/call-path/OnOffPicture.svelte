<!-- The path, with the mitigations' instructions growing into their places or leaving them. -->
<script lang="ts">
  import { cubicInOut } from 'svelte/easing';
  import { prefersReducedMotion, Tween } from 'svelte/motion';
  import { percent } from '$lib/charts/axes.ts';
  import { align, byAddress } from '$lib/domain/trace/align.ts';
  import type { Mark, Path } from '$lib/domain/trace/path.ts';
  import { blend, causeLabels } from './on-off.ts';
  import PathLabels from './PathLabels.svelte';
  import PathPicture from './PathPicture.svelte';
  import { rowsOf } from './picture.ts';
  import { isMove, MOVES } from './prices.ts';
  import { instructionCount } from './words.ts';

  interface Props {
    on: Path;
    off: Path;
    isOn: boolean;
    /** The row whose marks stand out, if the reader has chosen one. */
    picked: string | null;
  }
  const { on, off, isOn, picked }: Props = $props();

  const height = 7;
  const share = Tween.of(() => Number(isOn), {
    duration: () => (prefersReducedMotion.current ? 0 : 700),
    easing: cubicInOut
  });
  const rows = $derived(rowsOf([on, off]));
  const aligned = $derived(align(on.marks, off.marks, byAddress));
  const span = $derived(Math.max(on.marks.length, off.marks.length));
  const placed = $derived(blend(on, off, aligned, rows, share.current));
  const count = $derived(off.instructions + share.current * (on.instructions - off.instructions));

  function isFaint(mark: Mark): boolean {
    if (picked === MOVES) return !isMove(mark);
    return isOn && (picked ? mark.cause !== picked : !mark.cause);
  }
</script>

<p style:width={percent((100 * (placed.at(-1)?.to ?? 0)) / span)}>
  <b>{instructionCount(Math.round(count))}</b>
  with mitigations {isOn ? 'on' : 'off'}
</p>
<PathPicture {placed} {rows} {span} {height} {isFaint} />
<PathLabels labels={share.current === 1 ? causeLabels(on) : []} {placed} {rows} {span} {height} />

<style>
  p {
    margin: 0 0 0.3rem;
    border-bottom: 1px solid var(--ink);
    text-align: right;
    white-space: nowrap;
  }
</style>
