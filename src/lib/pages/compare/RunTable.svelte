<!-- A table with a column for each compared run. Six may not fit a phone, so the box scrolls. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Letter from './Letter.svelte';

  interface Props {
    label: string;
    count: number;
    numeric?: boolean;
    children: Snippet;
  }
  const { label, count, numeric = false, children }: Props = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a box that scrolls must take the keyboard) -->
<div role="group" aria-label={label} tabindex="0">
  <table style:min-width="{numeric ? 7 + count * 4.25 : 8 + count * 6}rem">
    <thead>
      <tr>
        <th scope="col" style:width={numeric ? '34%' : '8rem'}>{label}</th>
        {#each { length: count }, index (index)}
          <th scope="col" class={{ number: numeric }}><Letter {index} /></th>
        {/each}
      </tr>
    </thead>
    {@render children()}
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }
  table {
    table-layout: fixed;
  }
</style>
