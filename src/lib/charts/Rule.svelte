<!-- An upright line through a Plot. -->
<script lang="ts">
  import { percent } from './axes.ts';
  import type { Axis } from './types.ts';

  const { x, at }: { x: Axis; at: number } = $props();
</script>

<div style:left={percent(x.at(at))}></div>

<style>
  div {
    position: absolute;
    inset-block: 0;
    border-left: 1px solid var(--muted);
  }
</style>
