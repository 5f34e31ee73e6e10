<script lang="ts">
  import type { Playback } from './playback.svelte.ts';

  const { playback, label = 'Play' }: { playback: Playback; label?: string } = $props();
</script>

<button
  type="button"
  class="button primary screen-only"
  data-play={playback.isPlaying ? 'playing' : 'paused'}
  onclick={() => (playback.isPlaying ? playback.pause() : playback.play())}
>
  <svg viewBox="0 0 12 12" aria-hidden="true">
    <path d={playback.isPlaying ? 'M2 1h3v10H2zM7 1h3v10H7z' : 'M2 1l9 5-9 5z'} />
  </svg>
  {playback.isPlaying ? 'Pause' : playback.isStepped ? 'Next' : label}
</button>

<style>
  button {
    display: inline-flex;
    gap: 0.5em;
    align-items: center;
    justify-content: center;
    min-width: 6.5em;
  }
  svg {
    width: 0.75em;
    fill: currentColor;
  }
</style>
