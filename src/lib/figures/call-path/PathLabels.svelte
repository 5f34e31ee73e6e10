<!-- Names and counts in a row under a PathPicture, each with a line to some of its marks. -->
<script lang="ts">
  import { pointLabels, type Label, type Placed, type Rows } from './picture.ts';

  interface Props {
    labels: Label[];
    placed: Placed[];
    rows: Rows;
    span: number;
    /** The picture's, in rem. */
    height: number;
  }
  const { labels, placed, rows, span, height }: Props = $props();

  /** The rem in which a line slants from the picture's foot to its label. */
  const SLANT = 0.8;
  const pointed = $derived(pointLabels(placed, span, labels));
  const line = (x: number, row: number, place: number) =>
    `M${(100 * x).toFixed(2)} ${((height * (row + 1)) / rows.all).toFixed(2)}V${height}` +
    `L${((100 * (place + 0.5)) / pointed.length).toFixed(2)} ${height + SLANT}`;
</script>

<div style:padding-top="{SLANT}rem">
  <svg
    viewBox="0 0 100 {height + SLANT}"
    preserveAspectRatio="none"
    aria-hidden="true"
    style:top="-{height}rem"
    style:height="{height + SLANT}rem"
  >
    {#each pointed as { name, tone, x, row }, place (name)}
      <path data-tone={tone} d={line(x, row, place)} />
    {/each}
  </svg>
  <ul class="plain">
    {#each pointed as { name, count, tone } (name)}
      <li data-tone={tone}><b>{count}</b> {name}</li>
    {/each}
  </ul>
</div>

<style>
  div {
    position: relative;
  }
  svg {
    position: absolute;
    width: 100%;
    pointer-events: none;
  }
  path {
    fill: none;
    stroke: var(--tone);
    stroke-width: 1px;
    vector-effect: non-scaling-stroke;
  }
  ul {
    display: flex;
    min-height: 1.3rem;
  }
  li {
    flex: 1 1 0;
    color: var(--tone-text);
    line-height: 1.15;
    text-align: center;
  }
  b {
    font-size: var(--text-m);
  }
  @media (width < 52rem) {
    ul {
      min-height: 3rem;
    }
    li {
      font-size: 0.75rem;
    }
    b {
      display: block;
    }
  }
</style>
