<!-- The instructions on their way down. Each is a box of its own, which CSS moves with no repainting. -->
<script lang="ts">
  import { QUEUE, STAGES, type Frame } from './simulate.ts';

  const { frame }: { frame: Frame } = $props();

  const [WIDTH, HEIGHT, PITCH, QUEUE_PITCH] = [88, 22, 42, 25];
  const topOf = (place: number) => (place < 0 ? place * QUEUE_PITCH - 8 : place * PITCH + 17);
</script>

<svg viewBox="0 0 {WIDTH} {HEIGHT}">
  <rect class="unit" x="-7" width={WIDTH + 14} height={STAGES.length * PITCH + 4} rx="7" />
  {#each STAGES as stage, place (stage)}
    {#if place}<path d="M-7 {topOf(place) - 16}h{WIDTH + 14}" stroke="var(--rule)" />{/if}
    <text class="note" x={WIDTH / 2} y={topOf(place) - 7.5}>{stage}</text>
  {/each}
  {#if frame.gate}
    <rect
      data-tone={frame.gate}
      fill="var(--tone)"
      x="-9"
      y="-5"
      width={WIDTH + 18}
      height="5"
      rx="2.5"
    />
  {/if}
</svg>
{#each frame.tokens as { id, place, instruction, lostTo, isGuess, isDiscarded } (id)}
  <div
    class="token"
    style:transform="translateY({(100 * topOf(place)) / HEIGHT}%)"
    style:opacity={place >= STAGES.length || place < -QUEUE ? 0 : place < 0 ? 0.6 : 1}
  >
    {#if lostTo && place >= 0}
      <svg viewBox="0 0 {WIDTH} {HEIGHT}">
        <rect class="gap" data-tone={lostTo} width={WIDTH} height={HEIGHT} rx="5" />
      </svg>
    {/if}
    {#if instruction}
      <svg
        viewBox="0 0 {WIDTH} {HEIGHT}"
        class={['instruction', { isGuess: isDiscarded || (isGuess && place >= 0), isDiscarded }]}
        data-tone={instruction.tone}
      >
        <rect width={WIDTH} height={HEIGHT} rx="5" />
        <text x={WIDTH / 2} y={HEIGHT / 2}>{instruction.label}</text>
      </svg>
    {/if}
  </div>
{/each}

<style>
  svg,
  .token {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  .token {
    will-change: transform, opacity;
    transition:
      transform var(--tick) linear,
      opacity var(--tick) linear;
  }
  .gap {
    fill: var(--tone);
    fill-opacity: 0.16;
  }
  .instruction rect {
    fill: color-mix(in srgb, var(--tone) 64%, #fff);
  }
  .instruction text {
    fill: #14161a;
    font-size: 13px;
    font-weight: 600;
  }
  .isGuess rect {
    fill: color-mix(in srgb, var(--tone) 22%, var(--surface));
    stroke: var(--tone);
    stroke-dasharray: 4 3;
    stroke-width: 1.5;
  }
  .isGuess text {
    fill: var(--ink);
  }
  .isDiscarded {
    opacity: 0;
    transform: translate(-50%, 70%) rotate(-16deg);
    transition: 0.7s ease-in;
  }
</style>
