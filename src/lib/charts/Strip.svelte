<!-- Labelled rows of dots, ranges and boxes along one shared axis. -->
<script lang="ts">
  import { setAxes } from './axes.ts';
  import Ticks from './Axis.svelte';
  import Rule from './Rule.svelte';
  import StripMarks from './StripMarks.svelte';
  import type { Axis, StripRow } from './types.ts';

  interface Props {
    x: Axis;
    rows: StripRow[];
    /** The x of an upright line through every row. */
    rule?: number;
    /** Dots that would touch pile up. */
    piled?: boolean;
    /** The widths beside the axis, where there is room for the three in a line. */
    labelWidth?: string;
    textWidth?: string;
  }
  const { x, rows, rule, piled = false, labelWidth, textWidth }: Props = $props();
  // prettier-ignore
  setAxes({ get x() { return x; }, get y() { return x; } });
</script>

<div class="strip" style:--label={labelWidth} style:--text={textWidth}>
  <div class="behind" aria-hidden="true">
    <Ticks of="x" grid />
    {#if rule !== undefined}<Rule at={rule} />{/if}
    {#if x.label}<small class="unit">{x.label}</small>{/if}
  </div>
  <ul class="plain">
    {#each rows as row, index (index)}
      <li>
        <span class="label">
          {row.label}
          <small>{row.note}</small>
        </span>
        <StripMarks {row} {piled} />
        <span class={['text', { emphasis: row.emphasis }]}>
          {row.text}
          {#if row.remark}<small>{row.remark}</small>{/if}
        </span>
      </li>
    {/each}
  </ul>
</div>

<style>
  .strip {
    --label: min(16.5rem, 32%);
    --text: 8rem;
    position: relative;
    container-type: inline-size;
    margin-bottom: 1.5rem;
  }
  .strip:has(.unit) {
    margin-bottom: 2.5rem;
  }
  .behind {
    position: absolute;
    inset: 0;
  }
  .unit {
    position: absolute;
    top: calc(100% + 1.4rem);
    right: 0;
  }
  li {
    position: relative;
    display: grid;
    grid-template-areas: 'label text' 'track track';
    grid-template-columns: minmax(0, 1fr) auto;
    line-height: 1.15;
  }
  /* These cover the lines behind, which on a phone run the whole width. */
  .label,
  .text {
    align-content: center;
    background: var(--surface);
  }
  .label {
    grid-area: label;
    overflow-wrap: anywhere;
  }
  .text {
    grid-area: text;
    text-align: right;
  }
  .emphasis {
    font-weight: 650;
  }
  small {
    display: inline-block;
  }
  @container (width < 40rem) {
    .label,
    .text {
      padding-top: 0.2rem;
      border-top: 1px solid var(--rule);
    }
    .text {
      padding-left: 0.75rem;
    }
  }
  @container (width >= 40rem) {
    .behind {
      inset-inline: calc(var(--label) + 1rem) calc(var(--text) + 1rem);
    }
    .unit {
      top: calc(100% + 5px);
      right: calc(-1rem - var(--text));
    }
    li {
      grid-template-areas: 'label track text';
      grid-template-columns: var(--label) minmax(0, 1fr) var(--text);
      align-items: center;
      column-gap: 1rem;
    }
    .text small {
      display: block;
      padding-bottom: 0.3rem;
    }
  }
</style>
