<script lang="ts">
  import Segmented from '$lib/ui/Segmented.svelte';
  import { UNITS, type Player } from './player.svelte.ts';

  const { player }: { player: Player } = $props();

  function step(direction: 1 | -1) {
    if (direction > 0 && player.atEnd) return player.go(0);
    player.step(direction);
    player.stop();
  }
</script>

<div class="transport screen-only">
  <button type="button" class="button" aria-label="Back" onclick={() => step(-1)}>←</button>
  <button type="button" class="button primary" onclick={() => step(1)}>
    {player.atEnd ? 'Again' : 'Next'}
  </button>
  <button
    type="button"
    class="button"
    aria-label={player.playing ? 'Pause' : 'Play'}
    onclick={player.toggle}
  >
    <svg viewBox="0 0 10 10" aria-hidden="true">
      <path d={player.playing ? 'M1 0h3v10H1M6 0h3v10H6' : 'M1 0l9 5-9 5'} />
    </svg>
  </button>
  <span></span>
  <Segmented
    label="Step"
    options={UNITS}
    value={player.unit.value}
    onchange={(unit) => (player.unit.value = unit)}
  />
</div>

<style>
  .transport {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem;
  }
  .button {
    min-width: 2.1rem;
    padding-inline: 0;
  }
  .primary {
    min-width: 3.4rem;
  }
  span {
    flex: 1;
  }
  svg {
    width: 0.7rem;
    fill: currentColor;
  }
  @media (width < 26rem) {
    .transport :global(label) {
      padding-inline: 0.4rem;
    }
  }
</style>
