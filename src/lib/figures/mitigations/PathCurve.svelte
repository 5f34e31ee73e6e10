<!-- A call dipping into the kernel and back, with one mitigation's steps marked on it. -->
<script lang="ts">
  import { depthAt, stretch, TURNS, type PathRow } from './path-layout.ts';

  const { row }: { row: PathRow | undefined } = $props();
  const [leave, arrive, turn, back] = TURNS;
  const STRETCHES = [
    { tone: 'code', points: stretch(0, leave) },
    { tone: 'crossing', points: stretch(leave, arrive) },
    { tone: 'kernel', points: stretch(arrive, turn) },
    { tone: 'crossing', points: stretch(turn, back) },
    { tone: 'code', points: stretch(back, 100) }
  ];
  const SPREAD = [39, 44.5, 50, 55.5, 61];
</script>

<div aria-hidden="true">
  <div class="curve">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      {#each STRETCHES as { tone, points } (points)}<polyline data-tone={tone} {points} />{/each}
    </svg>
    <b data-tone="code">your code</b>
    {#each row?.stops ?? [] as x, index (index)}
      <i style:left="{x}%" style:top="{depthAt(x).toFixed(1)}%"></i>
    {/each}
    {#each row?.throughout ? SPREAD : [] as x (x)}
      <i class="small" style:left="{x}%" style:top="100%"></i>
    {/each}
  </div>
  <div class="places" style:grid-template-columns="{arrive}% 1fr {100 - turn}%">
    <b data-tone="crossing">way in</b>
    <b data-tone="kernel">kernel</b>
    <b data-tone="crossing">way out</b>
  </div>
</div>

<style>
  .curve {
    position: relative;
    height: clamp(2.75rem, 7vw, 4.25rem);
    margin-block: 1.3rem 0.6rem;
  }
  svg {
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  polyline {
    fill: none;
    stroke: var(--tone);
    stroke-width: 4;
    stroke-linecap: round;
    vector-effect: non-scaling-stroke;
  }
  b {
    font-size: var(--text-xs);
  }
  .curve b {
    position: absolute;
    bottom: calc(100% + 0.3rem);
    left: 0;
  }
  i {
    position: absolute;
    width: 0.9rem;
    aspect-ratio: 1;
    border-radius: 50%;
    background: var(--mitigation);
    box-shadow: 0 0 0 2px var(--surface);
    transform: translate(-50%, -50%);
    transition:
      left 0.25s,
      top 0.25s;
  }
  .small {
    width: clamp(0.4rem, 1.2vw, 0.6rem);
  }
  .places {
    display: grid;
    margin-bottom: 0.3rem;
    text-align: center;
  }
</style>
