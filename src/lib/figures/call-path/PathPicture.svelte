<!-- A call from left to right. A function hangs below its caller; a mark is an instruction. -->
<script lang="ts">
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import type { Mark } from '$lib/domain/trace/path.ts';
  import { framesOf, layers, type Placed, type Rows } from './picture.ts';

  interface Props {
    placed: Placed[];
    rows: Rows;
    /** The number of instructions that fills the width. */
    span: number;
    /** In rem. */
    height: number;
    /** Without the marks. */
    functionsOnly?: boolean;
    isFaint?: (mark: Mark) => boolean;
  }
  const { placed, rows, span, height, functionsOnly, isFaint = () => false }: Props = $props();

  /** The least share of the width, and rem of height, that are worth a name. */
  const [NAME_WIDTH, NAME_HEIGHT] = [0.06, 0.8];
  /** With more instructions than this, gaps between their marks would only shimmer. */
  const MOST_APART = 520;

  const frames = $derived(framesOf(placed, rows));
  const boxes = $derived(
    layers(
      frames,
      Math.min(0.6, span / 600),
      ({ first }) => ({ ...first, cause: null }),
      () => true
    )
  );
  const marks = $derived(
    functionsOnly ? [] : layers(placed, span > MOST_APART ? 0 : 0.25, ({ mark }) => mark, isFaint)
  );
  const named = $derived(
    functionsOnly && height / rows.all >= NAME_HEIGHT
      ? frames.filter(({ from, to }) => (to - from) / span > NAME_WIDTH)
      : []
  );
</script>

<div class={['picture', { functionsOnly }]} style:height="{height}rem" aria-hidden="true">
  <svg viewBox="0 0 {span} {rows.all}" preserveAspectRatio="none">
    {#each boxes as { key, tone, d } (key)}<path class="frames" data-tone={tone} {d} />{/each}
    {#each marks as { key, tone, faint, d } (key)}
      <path data-tone={tone} class={{ faint }} {d} />
    {/each}
  </svg>
  {#each named as { from, to, row, name }, place (place)}
    <span
      class={{ narrow: (to - from) / span < 3 * NAME_WIDTH }}
      style:left={percent(percentOf(span)(from))}
      style:width={percent(percentOf(span)(to - from))}
      style:top={percent(percentOf(rows.all)(row + 0.5))}
    >
      {name}
    </span>
  {/each}
</div>

<style>
  .picture {
    position: relative;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  path {
    fill: var(--tone);
  }
  .frames {
    fill: color-mix(in srgb, var(--neutral) 18%, transparent);
  }
  .functionsOnly .frames {
    fill: color-mix(in srgb, var(--tone) 55%, var(--surface));
  }
  .faint {
    opacity: 0.3;
  }
  span {
    position: absolute;
    overflow: hidden;
    padding-inline: 0.2rem;
    font: 0.6875rem/1.3 var(--mono);
    text-align: center;
    text-overflow: ellipsis;
    white-space: nowrap;
    transform: translateY(-50%);
  }
  @media (width < 40rem) {
    .narrow {
      display: none;
    }
    /* A mark is now narrower than a pixel, so the gaps are closed. */
    path:not(.frames) {
      stroke: var(--tone);
      stroke-width: 0.4px;
      vector-effect: non-scaling-stroke;
    }
  }
</style>
