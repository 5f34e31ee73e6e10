<!-- A cache line for each digit, over how long it took to read. -->
<script lang="ts" module>
  export const lineAt = (line: number) => 10.8 + line * 9.6;
</script>

<script lang="ts">
  import { range } from 'd3-array';
  import { ATTACK } from './instructions.ts';
  import type { Frame } from './simulate.ts';

  const { frame, digit }: { frame: Frame; digit: number } = $props();
</script>

{#each range(10) as line (line)}
  {const isQuick = $derived(frame.secretAt === 'cache' && line === digit)}
  <g transform="translate({lineAt(line)} 0)" data-tone={isQuick ? ATTACK : 'neutral'}>
    <rect class={['cell', { isFull: isQuick }]} x="-3.8" y="26" width="7.6" height="20" rx="2" />
    <text class="note" y="55">{line}</text>
    <g transform="translate(0 97) scale(1 -1)">
      <rect
        class="time"
        x="-3"
        width="6"
        height="32"
        style:transform="scaleY({frame.isTimed ? (isQuick ? 0.2 : 1) : 0.03})"
        style:transition-delay="{frame.isTimed ? line * 40 : 0}ms"
      />
    </g>
  </g>
{/each}
<text class="note" x={lineAt(4.5)} y="106">time to read</text>

<style>
  .time {
    fill: var(--tone);
    transition: transform 0.3s;
  }
</style>
