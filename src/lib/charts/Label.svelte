<!-- Words beside a point, as place.ts has placed them. -->
<script lang="ts">
  import { percent } from './axes.ts';
  import type { Placed } from './place.ts';
  import type { Tone } from './types.ts';

  const { text, tone, at, side }: Placed & { text: string; tone: Tone } = $props();
</script>

<b
  data-tone={tone}
  style:left={percent(at.x)}
  style:bottom={percent(at.y)}
  style:translate="{(side[0] - 1) * 50}% {(1 - side[1]) * 50}%"
>
  {text}
</b>

<style>
  b {
    position: absolute;
    padding: 0.15rem 0.45rem;
    line-height: 1.15;
    white-space: nowrap;
    text-shadow:
      0 0 3px var(--surface),
      0 0 3px var(--surface),
      0 0 3px var(--surface);
  }
</style>
