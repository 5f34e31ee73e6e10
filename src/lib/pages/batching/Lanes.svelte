<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn } from '$lib/ui/codec.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { flushSync } from 'svelte';
  import { counted } from '$lib/domain/text/units.ts';
  import Lane from './Lane.svelte';
  import { frameAt, LANES, LAST_TICK, WRITES } from './lanes.ts';

  const TICK_MS = 550;

  const tick = control('lanes.tick', indexIn(LAST_TICK + 1));
  let playing = $state(false);

  // Paper cannot play, so it gets the end of the race.
  let printing = $state(false);
  const shown = $derived(printing ? LAST_TICK : tick.value);
  const print = (now: boolean) => flushSync(() => (printing = now));

  $effect(() => {
    if (!playing) return;
    const timer = setInterval(() => (playing = ++tick.value < LAST_TICK), TICK_MS);
    return () => clearInterval(timer);
  });

  function toggle(): void {
    if (tick.value === LAST_TICK) tick.value = 0;
    playing = !playing;
  }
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
    <button type="button" class="button primary" onclick={toggle}>
      {playing ? 'Pause' : 'Play'}
    </button>
    <Slider
      label="Step"
      text="{shown} of {LAST_TICK}"
      value={tick.value}
      max={LAST_TICK}
      oninput={(value) => ([tick.value, playing] = [value, false])}
    />
  {/snippet}
  <div class="lanes">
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
  .button {
    min-width: 4.5rem;
  }
  .lanes {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 13rem));
    justify-content: center;
    gap: clamp(0.5rem, 3vw, 2rem);
    line-height: 1.9;
    text-align: center;
  }
</style>
