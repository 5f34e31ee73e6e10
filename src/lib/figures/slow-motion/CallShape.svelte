<!-- A call as a U: down from user space, along the kernel, and up again. Width is time. -->
<script lang="ts">
  import { flatGroup } from 'd3-array';
  import { cubicInOut } from 'svelte/easing';
  import { prefersReducedMotion, Tween } from 'svelte/motion';
  import { percent, percentOf, setAxes } from '$lib/charts/axes.ts';
  import Ticks from '$lib/charts/Axis.svelte';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { CAUSE_TONES } from '../breakdown/bars.ts';
  import type { Lane } from './lanes.ts';
  import { timelineOf, type Block } from './timeline.ts';

  interface Props {
    lane: Lane;
    axisNs: number;
    /** Where the playhead is. What lies ahead of it is faint, until playing is over. */
    ns: number;
    isOver: boolean;
    hasLabels: boolean;
  }
  const { lane, axisNs, ns, isOver, hasLabels }: Props = $props();
  const { whole, left } = $derived(lane);

  const at = $derived(percentOf(axisNs));
  const format = (time: number) => (hasLabels ? formatTime(time) : '');
  const x = $derived({ at, valueAt: at.invert, ticks: at.ticks(4), format });
  // prettier-ignore
  setAxes({ get x() { return x; }, get y() { return x; } });

  /** How much of each part is there, from 0 to 1, so that one that is switched off closes up. */
  const presence = Tween.of(
    () =>
      whole.parts.map(({ name, place }) =>
        Number(left.parts.some((part) => part.name === name && part.place === place))
      ),
    {
      duration: () => (prefersReducedMotion.current ? 0 : 600),
      easing: cubicInOut,
      interpolate: (from, to) => (t) =>
        to.map((end, nth) => end + ((from[nth] ?? 1) - end) * (1 - t))
    }
  );
  const blocks = $derived(
    timelineOf(
      whole.parts.map((part, nth) => ({ ...part, ns: part.ns * (presence.current[nth] ?? 1) })),
      whole.calls
    )
  );
  const end = $derived(blocks.at(-1)?.to ?? 0);

  const across = (from: number, to: number) =>
    `left:${percent(at(from))};width:${percent(at(to - from))}`;
  const comb = $derived(
    blocks
      .flatMap(({ teeth }) => teeth)
      .map(
        ({ from, to }) => `M${at(from).toFixed(3)} 0H${at(to).toFixed(3)}V1H${at(from).toFixed(3)}`
      )
      .join('')
  );

  /** The blocks of each kernel entry and each kernel exit. */
  const doors = $derived(
    flatGroup(
      blocks.filter(({ part }) => part.place === 'entry' || part.place === 'exit'),
      ({ part }) => part.place,
      ({ call }) => call
    )
  );

  const hasSwitch = $derived(whole.parts.some(({ kind }) => kind === 'switch'));
  function shapeOf({ part: { kind, place } }: Block) {
    if (place === 'caller') return 'above';
    if (kind === 'mitigation') return 'wall';
    if (place === 'work') return 'floor';
    // A mode switch that has no size of its own lies in what is unexplained.
    return kind === 'switch' || !hasSwitch ? 'leg' : 'wall';
  }
  const returnsIn = ({ teeth }: Block) =>
    teeth.filter(({ part }) => part.place === 'returns' && part.ns > 0);
</script>

<div class="shape" aria-hidden="true">
  <div class="zone"><span>kernel</span></div>
  <Ticks of="x" grid />
  <i class="above start" data-tone="code"><span>user <span>space</span></span></i>
  <i class="resumed" data-tone="code" style:left={percent(at(end))}></i>
  {#if left !== whole}<i class="ghost" style={across(end, whole.ns)}></i>{/if}
  {#each blocks as block, nth (nth)}
    {const { part, from, to } = $derived(block)}
    {const returns = $derived(returnsIn(block))}
    <i
      class={[shapeOf(block), part.basis, { hatched: part.kind === 'unexplained' }]}
      data-tone={CAUSE_TONES[part.kind]}
      style="{across(from, to)};--letters:{part.label.length}"
    >
      {#if part.kind === 'mitigation'}<b>{part.label}</b>{/if}
    </i>
    {#if returns[0]}<div class="stripes estimated" style={across(from, to)}></div>{/if}
    {#if shapeOf(block) === 'floor'}
      <div class="under" style={across(from, to)}>
        {#if returns[0]}
          <span><b data-tone="kernel">kernel code</b>, with&nbsp;</span>
          <b data-tone="mitigation">
            <span>{returns[0].part.label} at</span>
            {whole.calls > 1 ? 'each return' : `${returns.length} returns`}
          </b>
        {:else}
          <b data-tone={CAUSE_TONES[part.kind]}>
            {#if part.kind === 'kernel'}kernel <span>code</span>{:else}{part.label}{/if}
          </b>
        {/if}
      </div>
    {/if}
  {/each}
  {#each doors as [place, call, [first, ...rest]] (place + call)}
    <div class="under door" style={first && across(first.from, (rest.at(-1) ?? first).to)}>
      <em><span>kernel</span> {place}</em>
    </div>
  {/each}
  <svg viewBox="0 0 100 1" preserveAspectRatio="none"><path d={comb} /></svg>
  {#if blocks[0]?.part.kind === 'switch'}
    <div class="inside" style={across(blocks[0].to, end / whole.calls)}>
      <b data-tone="crossing">← mode switch</b>
    </div>
  {/if}
  {#if !isOver}
    <div class="ahead screen-only"><div style:translate={percent(at(ns))}></div></div>
  {/if}
</div>

<style>
  .shape {
    --ribbon: 1rem;
    --door: 1.5rem;
    --under: 1.25rem;
    position: relative;
    height: var(--height);
    font-size: clamp(0.6875rem, 0.6rem + 0.35vw, 0.8125rem);
    white-space: nowrap;
  }
  .shape > * {
    position: absolute;
  }
  .zone {
    inset: var(--door) 0 0 calc(-1 * var(--before));
    padding: 0.15rem 0.25rem;
    border-top: 1px dashed var(--neutral);
    background: color-mix(in srgb, var(--sunken) 70%, var(--surface));
    color: var(--muted);
  }
  i {
    display: grid;
    container-type: inline-size;
    place-content: center;
    bottom: var(--under);
    background-color: var(--tone);
    color: #14161a;
    font-style: normal;
    line-height: 1;
  }
  .estimated {
    background-image: repeating-linear-gradient(135deg, #ffffff38 0 15%, transparent 15% 50%);
    background-size: 6px 6px;
  }
  /* Stripes would shimmer against the teeth, so a comb has them only along its spine. */
  .stripes {
    z-index: 1;
    bottom: var(--under);
    height: var(--ribbon);
  }
  .leg {
    top: 0.25rem;
    min-width: 2px;
  }
  .above {
    top: 0.25rem;
    height: var(--ribbon);
  }
  .floor {
    height: var(--ribbon);
  }
  .wall,
  svg {
    bottom: var(--under);
    height: calc(var(--height) - var(--door) - var(--under) - 0.45rem);
  }
  .wall {
    clip-path: inset(0 0 0 1px);
  }
  /* A name shows only where its letters fit, which is decided without a script. */
  i b {
    font-size: clamp(0px, (100cqw - var(--letters) * 0.55em) * 999, 1em);
    font-weight: 650;
  }
  .start {
    right: 100%;
    width: var(--before);
  }
  .resumed {
    top: calc(0.25rem + var(--ribbon) / 2 - 1.5px);
    right: 0;
    height: 3px;
  }
  .ghost {
    top: 0.75rem;
    border: solid var(--neutral);
    border-width: 0 1px 1px 0;
    border-style: dashed;
    background: none;
  }
  svg {
    width: 100%;
    fill: var(--mitigation);
  }
  .under,
  .inside {
    container-type: inline-size;
    display: flex;
    z-index: 2;
    color: var(--muted);
  }
  .under {
    bottom: 0.1rem;
    justify-content: center;
  }
  em {
    font-style: normal;
  }
  .inside {
    top: 0.2rem;
    text-indent: 0.2rem;
  }
  @container (width < 17rem) {
    .under > span {
      display: none;
    }
  }
  @container (width < 8rem) {
    .under b > span,
    .door span,
    .inside b {
      display: none;
    }
  }
  @container (width < 4rem) {
    .start span span,
    .door em {
      display: none;
    }
  }
  .ahead {
    z-index: 1;
    inset: 0;
    overflow: hidden;
  }
  .ahead div {
    height: 100%;
    background: var(--surface);
    opacity: 0.65;
    will-change: translate;
  }
</style>
