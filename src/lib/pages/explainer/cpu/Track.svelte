<!-- One thing to run: its button, and a mark for each of its ticks, which can be dragged along. -->
<script lang="ts">
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import type { Playback } from '$lib/charts/playback.svelte.ts';
  import PlayButton from '$lib/charts/PlayButton.svelte';
  import Scrubber from '$lib/charts/Scrubber.svelte';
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
  const at = $derived(tick ?? 0);
</script>

<div class="track" role="group" aria-label={name}>
  <PlayButton {playback} label={verb} />
  <div>
    <span class={{ isShown: tick !== null }}>{name}</span>
    <div style:width={percent(percentOf(longest)(frames.length))}>
      <Scrubber
        label="Ticks: {name}"
        text="Tick {at + 1} of {frames.length}"
        {at}
        span={frames.length}
        onscrub={onseek}
        onstep={(by) => onseek(Math.max(0, Math.min(frames.length - 1, at + by)))}
      >
        <div class="ticks">
          {#each frames as { mark }, each (each)}
            <i data-tone={mark.tone} class={{ isLost: mark.isLost, isAhead: each >= reached }}></i>
          {/each}
        </div>
      </Scrubber>
    </div>
  </div>
</div>

<style>
  .track {
    display: flex;
    gap: 0.75rem;
    align-items: center;
  }
  .track > div {
    flex: 1;
    min-width: 0;
  }
  span {
    display: block;
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 600;
  }
  .isShown {
    color: var(--ink);
  }
  .ticks {
    display: flex;
    gap: 1px;
    align-items: end;
    height: 1.5rem;
    padding-bottom: 0.45rem;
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
</style>
