<!-- The same call on two machines, on one axis of time, to play or drag through. -->
<script lang="ts">
  import { max } from 'd3-array';
  import Figure from '$lib/charts/Figure.svelte';
  import { Playback } from '$lib/charts/playback.svelte.ts';
  import PlayButton from '$lib/charts/PlayButton.svelte';
  import { formatCount } from '$lib/domain/text/units.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between, optionOf, words } from '$lib/ui/codec.ts';
  import { link } from '$lib/ui/links.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { getChoice } from '../chosen/choice.svelte.ts';
  import type { View } from '../chosen/view.ts';
  import RunSource from '../RunSource.svelte';
  import CallLane from './CallLane.svelte';
  import { CALLS, contrastTo, laneOf, machinesOf, type Switch } from './lanes.ts';
  import { slowdownFor, stopsOf, timelineOf } from './timeline.ts';
  import { slowMotionTable, slowMotionTitle } from './words.ts';

  const { view }: { view: View } = $props();
  const choice = getChoice();

  /** Time runs on a little after the slower call, so that it is seen to return. */
  const AFTERWARDS = 1.04;

  const wanted = control('slow-motion.call', optionOf(CALLS, 'stat'));
  const beside = control('slow-motion.beside', words());
  const off = control('slow-motion.off', words());
  const rest = control('slow-motion.at', between(0, 1, 1));

  const machines = $derived(machinesOf(view));
  const chosen = $derived(machines.find(({ run }) => run.id === view.run.id));
  const others = $derived(machines.filter((machine) => machine !== chosen));
  const second = $derived(
    others.find(({ run }) => run.id === beside.value) ?? (chosen && contrastTo(chosen, others))
  );
  const offered = $derived(CALLS.filter(({ value }) => value in view.run.result.probes));
  const call = $derived(offered.find(({ value }) => value === wanted.value) ?? CALLS[0]);
  const offIds = $derived(off.value.split(',').filter(Boolean));
  const lanes = $derived(
    [chosen, second].flatMap((machine) => (machine && laneOf(machine, call.value, offIds)) ?? [])
  );

  // The axis holds the calls as measured, so that it stays put while they shrink.
  const axisNs = $derived(AFTERWARDS * (max(lanes, ({ whole }) => whole.ns) ?? 1));
  const playedNs = $derived(AFTERWARDS * (max(lanes, ({ left }) => left.ns) ?? 1));
  const slowdown = $derived(slowdownFor(axisNs));

  const playback = new Playback({
    seconds: () => (playedNs * slowdown) / 1e9,
    stops: () =>
      lanes
        .flatMap(({ left }) => stopsOf(timelineOf(left.parts, left.calls)))
        .map((ns) => ns / playedNs)
        .sort((a, b) => a - b),
    kept: rest
  });

  function flip({ ids, isOn }: Switch) {
    const unchanged = offIds.filter((id) => !ids.includes(id));
    off.value = (isOn ? [...unchanged, ...ids] : unchanged).join();
  }
</script>

<Figure name="slow-motion" title={slowMotionTitle(call, lanes)} table={slowMotionTable(lanes)}>
  {#snippet controls()}
    <PlayButton {playback} />
    <Segmented
      label="Call"
      options={offered}
      value={call.value}
      onchange={(value) => (wanted.value = value)}
    />
  {/snippet}

  <div class="lanes" {@attach playback.pauseOffScreen}>
    {#each lanes as lane, place (place)}
      <CallLane
        {lane}
        {call}
        {axisNs}
        {playedNs}
        {playback}
        isFirst={place === 0}
        isLast={place === lanes.length - 1}
        machines={place ? others : machines}
        onchoose={(id) => (place ? (beside.value = id) : choice.choose(id))}
        onflip={flip}
      />
    {/each}
  </div>

  {#snippet caption()}
    Time runs across, and plays {formatCount(slowdown)} times slower than life. A total is measured unless
    it has a ≈, and striped parts are estimates.
    {#if lanes[0]?.whole.calls === 2}The open and the close were timed together, and are drawn as
      halves.{/if}
    {#if lanes.some(({ whole }) => whole.isLowerBound)}
      Hatched grey is time that no trace or timing divides, so it may hold more mitigations.
    {/if}
  {/snippet}
  {#snippet sources()}
    {#each lanes as { machine }, place (place)}<RunSource run={machine.run} /><br />{/each}
    Returns are counted in <a href={link('/traces/')}>a trace</a> of a reference kernel, and drawn
    evenly spaced. What is paid at both entry and exit is drawn as half at each. The counter divides
    the time by that run’s empty function call. <a href={link('/method/')}>The method</a> says how each
    part is estimated.
  {/snippet}
</Figure>

<style>
  /* The title changes with the call, and must not move the buttons under the reader's pointer. */
  :global(#slow-motion .title) {
    min-height: 2lh;
  }
  .lanes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.9rem;
  }
</style>
