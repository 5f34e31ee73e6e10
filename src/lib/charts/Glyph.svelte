<script lang="ts">
  import type { Dot } from './types.ts';

  const { shape, tone }: Dot = $props();

  const CIRCLE = 'M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0';
  const DIAMOND = 'M7 1.5L12.5 7L7 12.5L1.5 7Z';
</script>

<svg viewBox="0 0 14 14" class={shape} data-tone={tone} aria-hidden="true">
  <path d={shape === 'diamond' ? DIAMOND : CIRCLE} />
</svg>

<style>
  svg {
    width: 14px;
    height: 14px;
    fill: var(--surface);
    stroke: var(--tone);
    stroke-width: 1.4;
    vertical-align: -0.2em;
  }
  .round {
    fill: var(--tone);
    stroke: var(--surface);
    stroke-width: 0.75;
  }
</style>
