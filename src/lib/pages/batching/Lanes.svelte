<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import { Playback } from '$lib/charts/playback.svelte.ts';
  import PlayButton from '$lib/charts/PlayButton.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn } from '$lib/ui/codec.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { flushSync } from 'svelte';
  import { counted } from '$lib/domain/text/units.ts';
  import Lane from './Lane.svelte';
  import { frameAt, LANES, LAST_TICK, WRITES } from './lanes.ts';

  const TICK_SECONDS = 0.55;

  const tick = control('lanes.tick', indexIn(LAST_TICK + 1));
  const playback = new Playback({
    seconds: () => LAST_TICK * TICK_SECONDS,
    stops: () => Array.from({ length: LAST_TICK }, (_, at) => at / LAST_TICK),
    onrest: (position) => (tick.value = Math.round(position * LAST_TICK))
  });
  $effect(() => void (playback.position = tick.value / LAST_TICK));

  // A printed page shows the end of the race.
  let printing = $state(false);
  const shown = $derived(printing ? LAST_TICK : Math.round(playback.position * LAST_TICK));
  const print = (now: boolean) => flushSync(() => (printing = now));
</script>

<svelte:window onbeforeprint={() => print(true)} onafterprint={() => print(false)} />

<Figure
  name="lanes"
  title="One call can carry all {WRITES} writes"
  table={{
    columns: ['Way', 'Writes', 'Calls'],
    rows: LANES.map(({ name, frames }) => [name, WRITES, frameAt(frames, LAST_TICK).calls])
  }}
>
  {#snippet controls()}
    <PlayButton {playback} />
    <Slider
      label="Step"
      text="{shown} of {LAST_TICK}"
      value={shown}
      max={LAST_TICK}
      oninput={(value) => playback.seek(value / LAST_TICK)}
    />
  {/snippet}
  <div class="lanes" {@attach playback.pauseOffScreen}>
    {#each LANES as { name, rings, frames } (name)}
      {const frame = $derived(frameAt(frames, shown))}
      <div>
        <b>{name}</b>
        <Lane {frame} {rings} />
        <b data-tone="crossing">{counted(frame.calls, 'call')}</b>{shown >= frames.length - 1
          ? ', done'
          : ''}
      </div>
    {/each}
  </div>
  {#snippet caption()}
    <b data-tone="code">User space</b> is above the <b data-tone="crossing">mode switch</b> and
    <b data-tone="kernel">the kernel</b> below, and a write turns solid when it is done.
  {/snippet}
  {#snippet sources()}
    <BasisTag basis="illustrative" /> The order of events, with no timings.
  {/snippet}
</Figure>

<style>
  .lanes {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 13rem));
    justify-content: center;
    gap: clamp(0.5rem, 3vw, 2rem);
    line-height: 1.9;
    text-align: center;
  }
</style>
