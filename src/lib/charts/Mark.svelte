<!-- A dot at one point of a Plot. -->
<script lang="ts">
  import { getAxes, percent } from './axes.ts';
  import type { PlotMark } from './types.ts';

  const { at, tone, dot = 'small' }: PlotMark = $props();
  const axes = getAxes();
</script>

<i
  class={dot}
  data-tone={tone}
  style:left={percent(axes.x.at(at.x))}
  style:bottom={percent(axes.y.at(at.y))}
></i>

<style>
  i {
    position: absolute;
    border-radius: 50%;
    background: var(--tone);
    transform: translate(-50%, 50%);
  }
  .small {
    padding: 3px;
  }
  .large {
    padding: 6.5px;
    box-shadow: 0 0 0 2.5px var(--surface);
  }
</style>
