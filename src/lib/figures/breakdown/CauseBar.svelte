<!-- One stacked bar, each part named inside it where there is room. -->
<script lang="ts">
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import type { TimeUnit } from '$lib/domain/text/units.ts';
  import type { Bar } from './bars.ts';

  interface Props {
    parts: Bar[];
    unit: TimeUnit;
    /** The cost that fills the width. */
    max: number;
    chosen?: number;
    /** A few words after the bar's end. */
    note?: string | null;
  }
  const { parts, unit, max, chosen, note }: Props = $props();
  // Rounding must not make the longest bar wrap.
  const at = $derived(percentOf(max * 1.002));

  /** The width that a label needs, on two lines if it has two words. Capitals are wider. */
  function emsFor(label: string): string {
    const words = label.split(' ');
    const lines = words.length === 2 ? words : [label];
    const widths = lines.map(
      (line) => 0.48 * line.length + 0.14 * line.replace(/[^A-Z]/g, '').length
    );
    return (Math.max(...widths) + 0.45).toFixed(1);
  }
</script>

<span class="bar">
  {#each parts as part, index (index)}
    <i
      data-part={index}
      data-tone={part.tone}
      class={[part.basis, { hatched: part.tone === 'neutral', chosen: index === chosen }]}
      style="width:{percent(at(part[unit]))};--ems:{emsFor(part.label)}"
    >
      <span>{part.label}</span>
    </i>
  {/each}
  {#if note}<small>{note}</small>{/if}
</span>

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }
  small {
    flex: 1 1 11rem;
    margin-left: 0.5rem;
    color: var(--muted);
    line-height: 1.1;
  }
  i {
    height: var(--bar-height);
    display: grid;
    container-type: inline-size;
    place-content: center;
    border-radius: 3px;
    background-color: color-mix(in srgb, var(--tone) 90%, white);
    clip-path: inset(0 1px 0 0 round 3px);
    color: #14161a;
    font-style: normal;
    font-weight: 650;
    line-height: 1;
    text-align: center;
    transition: width 0.25s;
  }
  .estimated {
    background-image: repeating-linear-gradient(135deg, #ffffff38 0 15%, transparent 15% 50%);
    background-size: 6px 6px;
  }
  .hatched span {
    border-radius: 2px;
    background: var(--surface);
    color: var(--muted);
  }
  .chosen {
    outline: 3px solid var(--ink);
    outline-offset: -3px;
  }
  /* Full size where the letters fit, and else nothing: decided without a script. */
  i span {
    padding-inline: 0.1em;
    --size: clamp(0.6875rem, 0.6rem + 0.35vw, 0.875rem);
    font-size: clamp(0px, (100cqw - var(--ems) * var(--size)) * 999, var(--size));
  }
</style>
