<!-- One thing to run: its button, and a mark for each of its ticks, which can be dragged along. -->
<script lang="ts">
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import type { Playback } from '$lib/charts/playback.svelte.ts';
  import PlayButton from '$lib/charts/PlayButton.svelte';
  import type { Frame } from './simulate.ts';

  interface Props {
    name: string;
    verb: string;
    playback: Playback;
    frames: Frame[];
    /** The ticks that fill the width, so that both tracks share a scale. */
    longest: number;
    /** Null unless this track is the one on the picture. */
    tick: number | null;
    /** How many of the marks are drawn in full. */
    reached: number;
    onseek: (tick: number) => void;
  }
  const { name, verb, playback, frames, longest, tick, reached, onseek }: Props = $props();
</script>

<div class="track" role="group" aria-label={name}>
  <PlayButton {playback} label={verb} />
  <div>
    <span class={{ isShown: tick !== null }}>{name}</span>
    <div class="ticks" style:width={percent(percentOf(longest)(frames.length))}>
      {#each frames as { mark }, at (at)}
        <i
          data-tone={mark.tone}
          class={{ isLost: mark.isLost, isAhead: at >= reached, isNow: at === tick }}
        ></i>
      {/each}
      <input
        type="range"
        max={frames.length - 1}
        value={tick ?? 0}
        aria-label="Ticks: {name}"
        aria-valuetext="Tick {(tick ?? 0) + 1} of {frames.length}"
        oninput={({ currentTarget }) => onseek(currentTarget.valueAsNumber)}
      />
    </div>
  </div>
</div>

<style>
  .track {
    display: flex;
    gap: 0.6rem;
    align-items: center;
  }
  .track > div {
    flex: 1;
    min-width: 0;
  }
  span {
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 600;
  }
  .isShown {
    color: var(--ink);
  }
  .ticks {
    position: relative;
    display: flex;
    gap: 1px;
    align-items: end;
    height: 1.15rem;
  }
  .ticks:has(:focus-visible) {
    outline: 2px solid var(--link);
    outline-offset: 3px;
  }
  i {
    flex: 1;
    height: 100%;
    border-radius: 1.5px;
    background: var(--tone);
  }
  .isLost {
    height: 28%;
  }
  .isAhead {
    opacity: 0.3;
  }
  .isNow {
    position: relative;
    box-shadow: 0 0 0 1.5px var(--ink);
  }
  input {
    position: absolute;
    inset: -1rem -0.4rem -0.25rem;
    width: calc(100% + 0.8rem);
    height: auto;
    margin: 0;
    opacity: 0;
    cursor: ew-resize;
    touch-action: pan-y;
  }
</style>
