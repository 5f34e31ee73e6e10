<!-- A column for each call: grey up to its time with mitigations off, and orange for what they add. -->
<script lang="ts">
  import { max } from 'd3-array';
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { offTime } from './findings.ts';
  import type { OnOff } from './on-off.ts';

  type Column = OnOff & { label: string; note?: string; isChosen?: boolean };
  const { columns }: { columns: Column[] } = $props();

  const at = $derived(percentOf(max(columns, (each) => Math.max(each.onNs, each.offNs)) ?? 1));
</script>

<ul class="plain">
  <li class="heads" aria-hidden="true">
    <b data-tone="mitigation">On</b>
    <b data-tone="neutral">Off</b>
  </li>
  {#each columns as column (column.run.id + column.label)}
    {const { label, note, onNs, offNs, range, basis, isChosen } = $derived(column)}
    <li class={{ isChosen }}>
      <span class="label">{label} <small>{note}</small></span>
      <div class="column">
        <i class="on" style:height={percent(at(onNs))}></i>
        <i class="off" style:height={percent(at(offNs))}></i>
        {#if basis === 'estimated'}
          <i
            class="range"
            style:bottom={percent(at(range[0]))}
            style:height={percent(at(range[1] - range[0]))}
          ></i>
        {/if}
      </div>
      <b data-tone="mitigation"><span class="visually-hidden">On:</span> {formatTime(onNs)}</b>
      <span>
        <span class="visually-hidden">Off:</span>
        {basis === 'estimated' ? '≈ ' : ''}{offTime(column)}
      </span>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template: var(--plot-height, 9.5rem) repeat(3, auto) / auto;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    font-size: clamp(0.68rem, 3vw, var(--text-s));
    line-height: 1.15;
  }
  li {
    position: relative;
    display: grid;
    grid-row: 1 / -1;
    grid-template-columns: minmax(0, 1fr);
    grid-template-rows: subgrid;
    row-gap: 0.25rem;
    padding-block: 0.5rem;
    border-radius: var(--radius);
    text-align: center;
  }
  .isChosen {
    background: var(--sunken);
  }
  .heads {
    padding-right: 2px;
  }
  .heads b:first-child {
    grid-row: 3;
  }
  .heads b:last-child {
    grid-row: 4;
  }
  .label {
    grid-row: 2;
    padding-inline: 1px;
    font-weight: 650;
    overflow-wrap: anywhere;
  }
  small {
    display: block;
    font-size: 0.87em;
  }
  .column {
    position: relative;
    grid-row: 1;
    justify-self: center;
    width: min(4rem, 70%);
  }
  i {
    position: absolute;
    inset: auto 0 0;
    border-radius: 2px;
    transition:
      height 0.4s,
      bottom 0.4s;
  }
  .on {
    background: var(--mitigation);
  }
  .off {
    background: color-mix(in srgb, var(--neutral) 60%, var(--surface));
  }
  .range {
    left: 50%;
    width: 1px;
    background: var(--ink);
  }
</style>
