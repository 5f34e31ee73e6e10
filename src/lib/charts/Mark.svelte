<!-- A dot, a label or both, at one point of a Plot. -->
<script lang="ts">
  import { percent } from './axes.ts';
  import type { Axis, Point, Tone } from './types.ts';

  interface Props {
    x: Axis;
    y: Axis;
    at: Point;
    tone: Tone;
    dot?: 'small' | 'large' | 'none';
    text?: string;
    below?: boolean;
    /** Which way the text runs from the point; towards the plot's middle unless given. */
    towards?: 'left' | 'right';
  }
  const { x, y, at, tone, dot = 'small', text, below = false, towards }: Props = $props();
  const left = $derived(x.at(at.x));
</script>

<div class={dot} data-tone={tone} style:left={percent(left)} style:bottom={percent(y.at(at.y))}>
  {#if text}
    <span class={{ below, leftward: towards ? towards === 'left' : left > 50 }}>{text}</span>
  {/if}
</div>

<style>
  div {
    position: absolute;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--tone);
    transform: translate(-50%, 50%);
  }
  .large {
    width: 13px;
    height: 13px;
    box-shadow: 0 0 0 2.5px var(--surface);
  }
  .none {
    background: none;
  }
  span {
    position: absolute;
    bottom: 100%;
    left: 100%;
    color: var(--tone-text);
    font-weight: 650;
    white-space: nowrap;
    text-shadow:
      0 0 3px var(--surface),
      0 0 3px var(--surface),
      0 0 3px var(--surface);
  }
  .below {
    inset-block: 100% auto;
  }
  .leftward {
    inset-inline: auto 100%;
  }
</style>
