<!-- The one picture: a pipeline, the units that the story has reached so far, and the secret. -->
<script lang="ts">
  import { range } from 'd3-array';
  import { BUFFERS } from './attacks.ts';
  import Cache, { lineAt } from './Cache.svelte';
  import { ATTACK, PIN } from './instructions.ts';
  import Pipeline from './Pipeline.svelte';
  import Predictor from './Predictor.svelte';
  import { STAGES, type Frame, type Unit } from './simulate.ts';

  interface Props {
    frame: Frame;
    /** Changes with the program, so that one program's instructions do not turn into another's. */
    run: string;
    units: Unit[];
    targets: string[];
    hasHistory: boolean;
    /** The place in the PIN of the digit that this run is after. */
    sought: number;
  }
  const { frame, run, units, targets, hasHistory, sought }: Props = $props();

  const WIDTH = 108;
  const BOXES: Record<Unit, { name: string; x: number; y: number; height: number; wire: string }> =
    {
      predictor: { name: 'Predictor', x: 10, y: 66, height: 120, wire: 'M118 94h11' },
      buffers: { name: 'Buffers', x: 10, y: 196, height: 84, wire: 'M118 214h5v-36h6' },
      'page table': { name: 'Page table', x: 242, y: 66, height: 88, wire: 'M242 136h-5v36h-6' },
      cache: { name: 'Cache', x: 242, y: 164, height: 116, wire: 'M242 184h-11' }
    };
  const bufferAt = (buffer: number) => 18 + buffer * 24;

  const digit = $derived(PIN[sought] as number);
  const secret = $derived(
    {
      memory: [260 + sought * 24, 34],
      buffers: [BOXES.buffers.x + bufferAt(BUFFERS - 1), BOXES.buffers.y + 48],
      pipeline: [240, 178],
      cache: [BOXES.cache.x + lineAt(digit), BOXES.cache.y + 36]
    }[frame.secretAt]
  );
  const isKernel = $derived(frame.mode === 'kernel');
  const inStages = $derived(
    STAGES.map((stage, place) => {
      const token = frame.tokens.find((each) => each.place === place && !each.isDiscarded);
      return `${stage}: ${token?.instruction?.label ?? 'empty'}`;
    })
  );
</script>

{#snippet pageTable()}
  {const isMapped = $derived(frame.map !== 'user')}
  <rect class="cell isLit" data-tone="code" x="8" y="28" width="92" height="22" rx="5" />
  <text x={WIDTH / 2} y="39">your pages</text>
  <rect
    class={['cell', isMapped ? 'isLit' : 'isGone']}
    data-tone={isMapped ? 'kernel' : 'mitigation'}
    x="8"
    y="56"
    width="92"
    height="22"
    rx="5"
  />
  <text class={{ note: !isMapped }} x={WIDTH / 2} y="67">
    {isMapped ? 'kernel’s pages' : 'not mapped'}
  </text>
{/snippet}

{#snippet buffers()}
  {#each range(BUFFERS) as buffer (buffer)}
    {const tone = $derived(buffer < frame.scrubbed ? 'mitigation' : 'neutral')}
    <rect
      class="cell isLit"
      data-tone={tone}
      x={bufferAt(buffer) - 10}
      y="30"
      width="20"
      height="36"
      rx="4"
    />
    {#if buffer < frame.scrubbed}<text x={bufferAt(buffer)} y="48">0</text>{/if}
  {/each}
{/snippet}

<div
  class="chip"
  role="img"
  aria-label="A CPU in {frame.mode} mode. Its pipeline holds {inStages.join(', ')}."
>
  <svg viewBox="0 0 360 296">
    <g data-tone={isKernel ? 'kernel' : 'code'}>
      <rect class="die" x="1.5" y="57" width="357" height="232" rx="12" />
      <path class="pins" d="M22 53H118M242 53H342M22 293H342" />
      <text class="mode" x="20" y="36">{frame.mode} mode</text>
    </g>
    {#each Object.entries(BOXES) as [unit, { name, x, y, height, wire }] (unit)}
      {const isBuilt = $derived(units.includes(unit as Unit))}
      <g class={{ isBusy: frame.busy === unit }}>
        {#if isBuilt}<path class="wire" d={wire} />{/if}
        <g transform="translate({x} {y})">
          <rect class={isBuilt ? 'unit' : 'unbuilt'} width={WIDTH} {height} rx="7" />
          {#if isBuilt}
            <text class="strong" x={WIDTH / 2} y="14">{name}</text>
            {#if unit === 'predictor'}<Predictor {frame} {targets} {hasHistory} />
            {:else if unit === 'cache'}<Cache {frame} {digit} />
            {:else if unit === 'buffers'}{@render buffers()}
            {:else}{@render pageTable()}{/if}
          {:else}
            <text class="note" x={WIDTH / 2} y={height / 2}>{name}</text>
          {/if}
        </g>
      </g>
    {/each}
    {#if units.includes('cache')}
      <g data-tone={ATTACK}>
        <text class="note" x="296" y="12">
          {frame.stolen >= PIN.length ? 'You stole the PIN!' : 'The kernel’s PIN'}
        </text>
        {#each PIN as each, at (at)}
          {const isStolen = $derived(at < frame.stolen)}
          <circle
            class={['cell', isStolen ? 'isFull' : 'isLit']}
            cx={260 + at * 24}
            cy="34"
            r="10"
          />
          <text class={isStolen ? 'digit' : 'strong'} x={260 + at * 24} y="34">
            {isStolen ? each : '?'}
          </text>
        {/each}
        <g
          class={['secret', { isOut: frame.secretAt !== 'memory' }]}
          style:transform="translate({secret[0]}px, {secret[1]}px)"
        >
          <circle r="10" fill="var(--tone)" stroke="var(--surface)" stroke-width="1.5" />
          <text class="digit">{digit}</text>
        </g>
      </g>
    {/if}
  </svg>
  <div class="pipeline">
    {#key run}<Pipeline {frame} />{/key}
  </div>
</div>

<style>
  .chip {
    position: relative;
    font-size: 12px;
    user-select: none;
  }
  svg {
    display: block;
  }
  /* One instruction's box at the mouth of the pipeline, in the units of the viewBox. */
  .pipeline {
    position: absolute;
    top: calc(100% * 66 / 296);
    left: calc(100% * 136 / 360);
    width: calc(100% * 88 / 360);
    height: calc(100% * 22 / 296);
  }
  .chip :global {
    :where(text) {
      fill: var(--ink);
      dominant-baseline: central;
      text-anchor: middle;
    }
    .note {
      fill: var(--muted);
      font-size: 11px;
    }
    .strong {
      font-weight: 650;
    }
    .unit {
      fill: var(--surface);
      stroke: var(--rule);
    }
    .cell {
      fill: color-mix(in srgb, var(--neutral) 18%, var(--surface));
      transition: fill 0.3s;
    }
    .isLit {
      fill: color-mix(in srgb, var(--tone) 36%, var(--surface));
    }
    .isFull {
      fill: var(--tone);
    }
  }
  .die {
    fill: color-mix(in srgb, var(--tone) 9%, var(--surface));
    stroke: var(--tone);
    stroke-width: 1.5;
    transition: 0.3s;
  }
  .pins {
    stroke: var(--tone);
    stroke-dasharray: 4 8;
    stroke-width: 6;
    stroke-opacity: 0.5;
  }
  .chip .mode {
    fill: var(--tone-text);
    font-size: 15px;
    font-weight: 650;
    text-anchor: start;
  }
  .unbuilt {
    fill: none;
    stroke: var(--neutral);
    stroke-dasharray: 2 4;
    stroke-opacity: 0.7;
  }
  .wire {
    fill: none;
    stroke: var(--neutral);
    stroke-width: 1.5;
  }
  .isBusy :is(.wire, .unit) {
    stroke: var(--ink);
    stroke-width: 1.5;
  }
  .chip .isGone {
    fill: var(--surface);
    stroke: var(--tone);
    stroke-dasharray: 4 3;
  }
  .chip .digit {
    fill: var(--surface);
    font-size: 14px;
    font-weight: 700;
  }
  .secret {
    opacity: 0;
  }
  .isOut {
    opacity: 1;
    transition: transform 0.5s ease-in-out;
  }
</style>
