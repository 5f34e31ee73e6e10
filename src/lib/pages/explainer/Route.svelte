<!-- A path over Sides, in percentages from the top left. -->
<script lang="ts">
  import type { Tone } from '$lib/charts/types.ts';

  const { d, tone, faint = false }: { d: string; tone: Tone; faint?: boolean } = $props();
</script>

<svg viewBox="0 0 100 100" preserveAspectRatio="none" data-tone={tone} class={{ faint }}>
  <path {d} />
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    transition: opacity 0.3s;
  }
  .faint {
    opacity: 0.2;
  }
  path {
    fill: none;
    stroke: var(--tone);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 4;
    vector-effect: non-scaling-stroke;
  }
</style>
