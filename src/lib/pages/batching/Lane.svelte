<!-- Your code above, the kernel below, and the writes travelling down the left and up the right. -->
<script lang="ts">
  import { WRITES, type Frame, type Place } from './lanes.ts';

  const { frame, rings }: { frame: Frame; rings: boolean } = $props();

  const LEFT = 27;
  const RIGHT = 73;
  const BOUNDARY = 58;
  const SIDES = [
    { side: 'user', tone: 'code', y: 0, height: 51 },
    { side: 'switch', tone: 'crossing', y: 52, height: 12 },
    { side: 'kernel', tone: 'kernel', y: 65, height: 51 }
  ];

  function position(place: Place, write: number): [number, number] {
    if (place === 'working') return [50, 99];
    const x = place === 'waiting' || place === 'queued' ? LEFT : RIGHT;
    const offset = write - (WRITES - 1) / 2;
    if (place === 'waiting' || place === 'done') return [x + offset * 9.5, 21];
    if (!rings) return [x + offset * 9.5, BOUNDARY];
    const angle = ((write + 0.5) / WRITES) * 2 * Math.PI;
    return [x + 13 * Math.sin(angle), BOUNDARY - 13 * Math.cos(angle)];
  }
</script>

<svg viewBox="0 0 100 116" aria-hidden="true">
  {#each SIDES as { side, tone, y, height } (side)}
    <rect
      class={['side', { active: frame.side === side }]}
      data-tone={tone}
      {y}
      width="100"
      {height}
      rx="3"
    />
  {/each}
  {#if rings}
    {#each Object.entries({ requests: LEFT, answers: RIGHT }) as [name, x] (name)}
      <circle cx={x} cy={BOUNDARY} r="13" />
      <text {x} y="86">{name}</text>
    {/each}
  {/if}
  {#each frame.writes as place, write (write)}
    {const [x, y] = $derived(position(place, write))}
    <rect
      class={['write', { finished: place === 'completed' || place === 'done' }]}
      x="-3.5"
      y="-3.5"
      width="7"
      height="7"
      rx="1.5"
      style:transform="translate({x.toFixed(1)}px, {y.toFixed(1)}px)"
    />
  {/each}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
  }
  .side {
    fill: var(--tone);
    opacity: 0.17;
    transition: opacity 0.2s;
  }
  .active {
    opacity: 0.6;
  }
  circle {
    fill: none;
    stroke: var(--muted);
    stroke-width: 11;
    opacity: 0.28;
  }
  text {
    fill: var(--ink);
    font-size: 8.5px;
    text-anchor: middle;
  }
  .write {
    fill: var(--surface);
    stroke: var(--ink);
    transition: 0.4s;
  }
  .finished {
    fill: var(--ink);
  }
</style>
