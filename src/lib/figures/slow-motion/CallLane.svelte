<!-- One machine in the slow-motion figure: its name, switches, picture, and what is happening. -->
<script lang="ts">
  import type { Playback } from '$lib/charts/playback.svelte.ts';
  import Scrubber from '$lib/charts/Scrubber.svelte';
  import type { Machine } from '$lib/domain/cost/by-operation.ts';
  import { formatNumber, formatTime } from '$lib/domain/text/units.ts';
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
    /** The label of the list of `machines`. */
    role: string;
    machines: Machine[];
    onchoose: (id: string) => void;
    onflip: (which: Switch) => void;
  }
  const props: Props = $props();
  const { lane, call, axisNs, playedNs, playback, role, machines } = $derived(props);
  const { machine, left, switches } = $derived(lane);

  /** The places that a pointer can choose along the axis. */
  const PLACES = 1000;

  const blocks = $derived(timelineOf(left.parts, left.calls));
  const ns = $derived(playback.position * playedNs);
  const happening = $derived(happeningAt(lane, call, blocks, ns));
  const place = $derived(blockAt(blocks, ns)?.part.place ?? 'caller');
  const functionNs = $derived(machine.run.result.probes.function_call?.ns);
  const { label } = $derived(rowLabel(machine));

  const seek = (to: number) => playback.seek(Math.min(1, to / playedNs));
  const step = (direction: 1 | -1) =>
    playback.step(
      direction,
      stopsOf(blocks).map((stop) => stop / playedNs)
    );
</script>

<div class="lane">
  <div class="head">
    <label class="cpu">
      {label}
      <svg class="screen-only" viewBox="0 0 10 6" aria-hidden="true"><path d="M1 1l4 4 4-4" /></svg>
      <select
        aria-label={role}
        value={machine.run.id}
        onchange={({ currentTarget }) => props.onchoose(currentTarget.value)}
      >
        {#each machines as each (each.run.id)}
          {const { label, note } = $derived(rowLabel(each))}
          <option value={each.run.id}>{label}{note && ` (${note})`}</option>
        {/each}
      </select>
    </label>
    <b class="total">{left.basis === 'measured' ? formatTime(left.ns) : `≈ ${about(left.ns)}`}</b>
    <div class="switches">
      {#each switches as each (each.name)}
        <MitigationSwitch {...each} onflip={() => props.onflip(each)} />
      {/each}
    </div>
    {#if functionNs}
      <span class="counter">
        <b data-tone="code">{formatNumber(Math.floor(Math.min(ns, left.ns) / functionNs))}</b>
        function calls <span>would have fitted</span>
      </span>
    {/if}
  </div>
  <div class="track" style:--knob={place === 'caller' ? '5rem' : '1.5rem'}>
    <Scrubber
      label="Time on {label}"
      text="{formatTime(ns)}: {happening.name} {happening.says}"
      at={(ns / axisNs) * (PLACES - 1)}
      span={PLACES}
      onscrub={(at) => seek((at / (PLACES - 1)) * axisNs)}
      onstep={step}
    >
      <CallShape {lane} {axisNs} {ns} isOver={playback.position === 1} />
    </Scrubber>
  </div>
  <p aria-live={playback.isStepped ? 'polite' : 'off'}>
    <b data-tone={happening.tone}>{happening.name}</b>
    {happening.says}
  </p>
</div>

<style>
  .lane {
    /* The room before the call begins, and after the axis ends. */
    --before: clamp(2.3rem, 7vw, 4.6rem);
    --after-end: 0.9rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--rule);
  }
  .head,
  .switches {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.1rem 0.7rem;
  }
  .switches {
    order: 1;
    width: 100%;
  }
  .cpu,
  .total,
  .counter b {
    font-size: var(--text-m);
    font-weight: 650;
    white-space: nowrap;
  }
  .cpu {
    position: relative;
    padding: 0.2rem 0.5rem;
    border: 1px solid var(--neutral);
    border-radius: var(--radius);
  }
  .cpu:has(:focus-visible) {
    outline: 2px solid var(--link);
    outline-offset: 2px;
  }
  svg {
    width: 0.6rem;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    vertical-align: middle;
  }
  /* The name is drawn as text, so that it prints and is saved; the list lies unseen over it. */
  select {
    position: absolute;
    inset: 0;
    min-height: 0;
    opacity: 0;
    cursor: pointer;
  }
  .counter {
    margin-left: auto;
    color: var(--muted);
    font-size: var(--text-xs);
  }
  .track {
    margin: 0.3rem var(--after-end) 1.35rem var(--before);
  }
  p {
    min-height: 1lh;
    margin: 0;
  }
  @media (width < 52rem) {
    p {
      min-height: 2lh;
    }
  }
  @media (width < 34rem) {
    p {
      font-size: var(--text-xs);
    }
    .counter span {
      display: none;
    }
  }
</style>
