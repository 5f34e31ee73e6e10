<!-- Labelled bars on one linear scale. -->
<script lang="ts">
  import { max as greatest, sum } from 'd3-array';
  import { percent, percentOf } from './axes.ts';
  import Stack from './Stack.svelte';
  import type { BarRow } from './types.ts';

  interface Props {
    rows: BarRow[];
    /** The value that fills the width; the longest bar unless given. */
    max?: number;
    /** Room kept past the longest bar for its text. */
    textWidth?: string;
  }
  const { rows, max, textWidth = '4.75rem' }: Props = $props();

  const length = (row: BarRow): number => sum(row.segments, ({ value }) => Math.max(0, value));
  const scale = $derived(max ?? (greatest(rows, length) || 1));
  const at = $derived(percentOf(scale).clamp(true));
</script>

<ul class="plain">
  {#each rows as row, index (index)}
    <li class={{ emphasis: row.emphasis }}>
      <span class="label">
        {#if row.href}<a href={row.href}>{row.label}</a>{:else}{row.label}{/if}
        {#if row.note}<small>{row.note}</small>{/if}
      </span>
      <div class="track" style:margin-right={textWidth}>
        <Stack segments={row.segments} max={scale} />
        <span class="text" style:left={percent(at(length(row)))}>
          {row.text}
        </span>
      </div>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.55rem;
  }
  li {
    display: grid;
    align-items: center;
    gap: 0.15rem 0.9rem;
  }
  .label {
    min-width: 0;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }
  a {
    color: inherit;
    text-decoration-color: var(--neutral);
  }
  .track {
    position: relative;
  }
  .text {
    position: absolute;
    top: 50%;
    padding-left: 0.5rem;
    white-space: nowrap;
    transform: translateY(-50%);
    transition: left 0.25s;
  }
  .emphasis {
    font-weight: 700;
  }
  @media (width >= 40rem) {
    li {
      grid-template-columns: min(14.5rem, 32%) 1fr;
    }
    .label {
      text-align: right;
    }
    small {
      display: block;
    }
  }
</style>
