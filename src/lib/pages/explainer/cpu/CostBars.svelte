<!-- The first screen's bars again, with this step's part of each picked out. -->
<script lang="ts">
  import { max, sum } from 'd3-array';
  import Stack from '$lib/charts/Stack.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import type { Costs } from './costs.ts';

  const { heading, rows, note }: Costs = $props();

  const longest = $derived(max(rows, ({ segments }) => sum(segments, ({ value }) => value)) ?? 1);
</script>

<div><b>{heading}</b> <BasisTag basis="estimated" /></div>
<ul class="plain">
  {#each rows as { label, segments, text }, at (at)}
    <li class={{ muted: segments.every(({ dimmed }) => dimmed) }}>
      <span>{label}</span>
      <Stack {segments} max={longest} height="0.6rem" />
      <span class="number">{text}</span>
    </li>
  {/each}
</ul>
<div class="muted">{note}</div>

<style>
  ul {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr minmax(4.6rem, auto);
    column-gap: 0.6rem;
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
  }
</style>
