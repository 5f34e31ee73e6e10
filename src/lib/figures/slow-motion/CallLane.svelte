<!-- One machine in the slow-motion figure: its name, switches, picture, and what is happening. -->
<script lang="ts">
  import type { Playback } from '$lib/charts/playback.svelte.ts';
  import Scrubber from '$lib/charts/Scrubber.svelte';
  import type { Machine } from '$lib/domain/cost/by-operation.ts';
  import { formatNumber, formatTime } from '$lib/domain/text/units.ts';
  import TextSelect from '$lib/ui/TextSelect.svelte';
  import { rowLabel } from '../machine-label.ts';
  import CallShape from './CallShape.svelte';
  import type { Call, Lane, Switch } from './lanes.ts';
  import MitigationSwitch from './MitigationSwitch.svelte';
  import { blockAt, stopsOf, timelineOf } from './timeline.ts';
  import { about, happeningAt } from './words.ts';

  interface Props {
    lane: Lane;
    call: Call;
    /** The time that fills the width, and the time at which playing ends. */
    axisNs: number;
    playedNs: number;
    playback: Playback;
    isFirst: boolean;
    /** The last lane labels the axis for both. */
    isLast: boolean;
    machines: Machine[];
    onchoose: (id: string) => void;
    onflip: (which: Switch) => void;
  }
  const props: Props = $props();
  const { lane, call, axisNs, playedNs, playback, isFirst, isLast, machines } = $derived(props);
  const { machine, left, switches } = $derived(lane);

  /** The places that a pointer can choose along the axis. */
  const PLACES = 1000;

  const blocks = $derived(timelineOf(left.parts, left.calls));
  const playheadNs = $derived(playback.position * playedNs);
  const ns = $derived(playback.told * playedNs);
  const happening = $derived(happeningAt(lane, call, blocks, ns));
  const place = $derived(blockAt(blocks, ns)?.part.place ?? 'caller');
  const functionNs = $derived(machine.run.result.probes.function_call?.ns);
  const { label } = $derived(rowLabel(machine));

  function optionFor(each: Machine) {
    const { label, note } = rowLabel(each);
    return { value: each.run.id, label: note ? `${label} (${note})` : label };
  }

  const seek = (to: number) => playback.seek(Math.min(1, to / playedNs));
  const step = (direction: 1 | -1) =>
    playback.step(
      direction,
      stopsOf(blocks).map((stop) => stop / playedNs)
    );
</script>

<div class="lane">
  <div class="head">
    <TextSelect
      label={isFirst ? 'CPU' : 'CPU to compare'}
      text={label}
      options={machines.map(optionFor)}
      value={machine.run.id}
      onchange={props.onchoose}
    />
    <b class="total">{left.basis === 'measured' ? formatTime(left.ns) : `≈ ${about(left.ns)}`}</b>
    <div class="switches">
      {#each switches as each (each.name)}
        <MitigationSwitch {...each} onflip={() => props.onflip(each)} />
      {/each}
    </div>
    {#if functionNs}
      <span class="counter">
        {playback.position < 1 ? 'time so far for' : 'time for'}
        <b data-tone="code">{formatNumber(Math.floor(Math.min(ns, left.ns) / functionNs))}</b>
        function calls
      </span>
    {/if}
  </div>
  <div class={['track', { isLast, inKernel: place !== 'caller' }]}>
    <Scrubber
      label="Time on {label}"
      text="{formatTime(ns)}: {happening.name} {happening.says}"
      at={(playheadNs / axisNs) * (PLACES - 1)}
      span={PLACES}
      onscrub={(at) => seek((at / (PLACES - 1)) * axisNs)}
      onstep={step}
    >
      <CallShape
        {lane}
        {axisNs}
        ns={playheadNs}
        hasLabels={isLast}
        isOver={playback.position === 1}
      />
    </Scrubber>
  </div>
  <p aria-live={playback.isStepped ? 'polite' : 'off'}>
    <b data-tone={happening.tone}>{happening.name}</b>
    {happening.says}
  </p>
</div>

<style>
  .lane {
    /* The room to the left of the axis, for the names of the two sides. */
    --before: clamp(2.4rem, 7vw, 4.6rem);
    --height: calc(var(--plot-height, 18rem) * 0.2 + clamp(2.6rem, 7vw, 4rem));
    padding-top: 0.6rem;
    border-top: 1px solid var(--rule);
  }
  .head,
  .switches {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.55rem;
  }
  .switches {
    flex: 1;
  }
  .head b {
    font-size: var(--text-m);
  }
  .total {
    min-width: 3.5em;
  }
  .counter {
    min-width: 12rem;
    margin-left: auto;
    text-align: right;
    color: var(--muted);
    font-size: var(--text-xs);
  }
  /* The playhead's knob follows the CPU down into the kernel, and back up. */
  .track {
    --knob: calc(var(--height) - 0.75rem);
    margin: 0.3rem 0 0.35rem var(--before);
  }
  .inKernel {
    --knob: 1.75rem;
  }
  .isLast {
    margin-bottom: 1.5rem;
  }
  p {
    margin: 0;
  }
  @media (width < 58rem) {
    .switches {
      flex-basis: 100%;
      order: 1;
      column-gap: 1rem;
    }
    p {
      min-height: 2lh;
      font-size: var(--text-xs);
    }
  }
</style>
