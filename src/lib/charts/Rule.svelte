<!-- An upright line through a Plot or a Strip. -->
<script lang="ts">
  import { getAxes, percent } from './axes.ts';

  const { at }: { at: number } = $props();
  const axes = getAxes();
</script>

<i style:left={percent(axes.x.at(at))}></i>

<style>
  i {
    position: absolute;
    inset-block: 0;
    width: 1px;
    background: var(--muted);
    translate: -50%;
  }
</style>
