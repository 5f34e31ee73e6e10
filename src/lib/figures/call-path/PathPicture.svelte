<!-- A call from left to right: a mark an instruction, lower for each function that is in progress. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { percent } from '$lib/charts/axes.ts';
  import type { Mark } from '$lib/domain/trace/path.ts';
  import { layers, outline, waitingCallers, type Placed, type Rows } from './picture.ts';

  interface Props {
    placed: Placed[];
    rows: Rows;
    /** The number of instructions that fills the width. */
    span: number;
    /** In rem. */
    height: number;
    /** What to call the two sides of the boundary. */
    sides?: [user: string, kernel: string];
    isFaint?: (mark: Mark) => boolean;
    children?: Snippet;
  }
  const { placed, rows, span, height, sides, isFaint = () => false, children }: Props = $props();

  /** At a desk's width: a letter's share of it, and the rem that a line of them needs. */
  const [LETTER, LINE] = [0.008, 0.8];

  const callers = $derived(waitingCallers(placed, rows));
  const named = $derived(
    height / rows.all < LINE
      ? []
      : callers.filter(({ from, to, name }) => (to - from) / span > (name.length + 2) * LETTER)
  );
  const down = (row: number) => percent((100 * row) / rows.all);
</script>

<div class="picture" style:height="{height}rem">
  <div class="kernel" style:top={down(rows.user)}></div>
  <svg viewBox="0 0 {span} {rows.all}" preserveAspectRatio="none" aria-hidden="true">
    <path class="callers" d={outline(callers)} />
    {#each layers(placed, span, isFaint) as { key, tone, faint, d } (key)}
      <path data-tone={tone} class={{ faint }} {d} />
    {/each}
  </svg>
  {#each named as { from, to, row, name }, place (place)}
    <span
      class="caller"
      aria-hidden="true"
      style:left={percent((50 * (from + to)) / span)}
      style:top={down(row + 0.5)}
    >
      {name}
    </span>
  {/each}
  {#if sides}
    <span class="user side" style:top={down(rows.user)}>{sides[0]}</span>
    <span class="side">{sides[1]}</span>
  {/if}
  {@render children?.()}
</div>

<style>
  .picture {
    --below: color-mix(in srgb, var(--sunken) 55%, var(--surface));
    position: relative;
  }
  .kernel,
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
  }
  .kernel {
    border-top: 1px solid var(--neutral);
    background: var(--below);
  }
  svg {
    height: 100%;
  }
  path {
    fill: var(--tone);
    vector-effect: non-scaling-stroke;
  }
  .callers {
    fill: var(--rule);
    fill-opacity: 0.65;
  }
  .faint {
    opacity: 0.3;
  }
  span {
    position: absolute;
    color: var(--muted);
    white-space: nowrap;
  }
  .caller {
    font: 0.6875rem/1 var(--mono);
    transform: translate(-50%, -50%);
  }
  .side {
    z-index: 1;
    background: var(--below);
    line-height: 1.1;
    right: 0.4rem;
    bottom: 0.15rem;
    font-size: var(--text-xs);
  }
  .user {
    right: 50%;
    bottom: auto;
    background: none;
    color: var(--code-text);
    transform: translate(50%, -130%);
  }
  @media (width < 52rem) {
    .caller {
      display: none;
    }
    /* A mark is now narrower than a pixel, so the gaps are closed. */
    path[data-tone] {
      stroke: var(--tone);
      stroke-width: 0.4px;
    }
  }
</style>
