<!-- Makes a picture its own slider. Only the cursor is redrawn while it moves. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { percent, percentOf } from './axes.ts';

  interface Props {
    label: string;
    /** The position in words, for a screen reader. */
    text: string;
    at: number;
    span: number;
    /** Asks for a place while a pointer is down. */
    onscrub: (at: number) => void;
    /** Asks for the next stop in this direction, or with Shift for the next long one. */
    onstep: (direction: 1 | -1, long: boolean) => void;
    children: Snippet;
  }
  const { label, text, at, span, onscrub, onstep, children }: Props = $props();

  // Page Up and Page Down are left to the page: a lecturer's clicker sends them.
  const KEYS: Record<string, (long: boolean) => void> = {
    ArrowRight: (long) => onstep(1, long),
    ArrowUp: (long) => onstep(1, long),
    ArrowLeft: (long) => onstep(-1, long),
    ArrowDown: (long) => onstep(-1, long),
    Home: () => onscrub(0),
    End: () => onscrub(span - 1)
  };

  function onkeydown(event: KeyboardEvent) {
    const act = KEYS[event.key];
    if (!act || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    act(event.shiftKey);
  }

  let held: DOMRect | null = null;

  function follow({ clientX }: PointerEvent) {
    if (!held) return;
    const place = Math.floor(((clientX - held.left) / held.width) * span);
    onscrub(Math.max(0, Math.min(span - 1, place)));
  }
</script>

<div
  class="scrubber"
  role="slider"
  tabindex="0"
  aria-label={label}
  aria-valuemin={1}
  aria-valuemax={span}
  aria-valuenow={Math.round(at) + 1}
  aria-valuetext={text}
  {onkeydown}
  onpointerdown={(event) => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    held = event.currentTarget.getBoundingClientRect();
    // A touch does not move the cursor yet, because it may be the start of a scroll.
    if (event.pointerType !== 'touch') follow(event);
  }}
  onpointermove={follow}
  onpointerup={follow}
  onlostpointercapture={() => (held = null)}
>
  {@render children()}
  <div class="rail screen-only">
    <div class="cursor" style:transform="translateX({percent(percentOf(span)(at + 0.5))})"></div>
  </div>
</div>

<style>
  .scrubber {
    position: relative;
    isolation: isolate;
    cursor: ew-resize;
    touch-action: pan-y;
    user-select: none;
  }
  .rail {
    position: absolute;
    z-index: 2;
    inset: 0 -0.5rem -0.5rem;
    padding: 0 0.5rem 0.5rem;
    overflow: hidden;
  }
  .cursor {
    position: relative;
    height: 100%;
    margin-inline: -0.75px 0.75px;
    border-left: 1.5px solid var(--ink);
    will-change: transform;
  }
  .cursor::after {
    content: '';
    position: absolute;
    bottom: calc(var(--knob, 0rem) - 0.45rem);
    left: calc(-0.45rem - 0.75px);
    width: 0.9rem;
    height: 0.9rem;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--ink);
    transition: bottom 0.15s;
  }
</style>
