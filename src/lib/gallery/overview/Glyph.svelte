<!-- Round for what syscost measured, a hollow diamond for what was published. -->
<script lang="ts">
  import type { ChartMark } from './chart.ts';

  const { kind }: { kind: ChartMark['kind'] } = $props();

  const CIRCLE = 'M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0';
  const DIAMOND = 'M7 1.5L12.5 7L7 12.5L1.5 7Z';
  const CROSSED = `${DIAMOND}M7 1.5v11M1.5 7h11`;
  const path = $derived(
    kind === 'cited-on' ? CROSSED : kind.startsWith('cited') ? DIAMOND : CIRCLE
  );
</script>

<svg viewBox="0 0 14 14" class={kind} aria-hidden="true"><path d={path} /></svg>

<style>
  svg {
    width: 14px;
    height: 14px;
    fill: var(--surface);
    stroke: var(--muted);
    stroke-width: 1.4;
    vertical-align: -0.2em;
  }
  .run {
    fill: var(--crossing);
    stroke: var(--surface);
    stroke-width: 0.75;
  }
  .own {
    fill: var(--ink);
    stroke: var(--surface);
    stroke-width: 0.75;
  }
  .cited-on {
    stroke: var(--mitigation);
  }
  .cited-off {
    stroke: var(--crossing);
  }
</style>
