<!-- An upright line through a Plot or a Strip. -->
<script lang="ts">
  import { getAxes, percent } from './axes.ts';
  import type { Tone } from './types.ts';

  const { at, tone }: { at: number; tone?: Tone } = $props();
  const axes = getAxes();
</script>

<i data-tone={tone} style:left={percent(axes.x.at(at))}></i>

<style>
  i {
    position: absolute;
    inset-block: 0;
    width: 1px;
    background: var(--muted);
    translate: -50%;
  }
  [data-tone] {
    width: 2px;
    background: var(--tone);
  }
</style>
