<script lang="ts">
  import { isShared } from '$lib/data/own-runs.svelte.ts';
  import { cpuLabel } from '../machine-label.ts';
  import { getChoice } from './choice.svelte.ts';
  import type { View } from './view.ts';

  const { view }: { view: View } = $props();
  const choice = getChoice();

  const own = $derived(choice.lookup.value?.own ?? []);
  const others = $derived(
    view.rows.flatMap(({ id }) => {
      const machine = view.causes[id]?.machine;
      if (!machine || own.some((each) => each.id === id)) return [];
      return { id, label: isShared(id) ? 'Shared in this link' : cpuLabel(machine) };
    })
  );
</script>

<select
  class="screen-only"
  aria-label="Machine"
  value={view.run.id}
  onchange={({ currentTarget }) => choice.choose(currentTarget.value)}
>
  {#each Object.entries( { 'Yours, in this browser': own, 'Other machines': others } ) as [label, options] (label)}
    {#if options.length}
      <optgroup {label}>
        {#each options as { id, label: text } (id)}<option value={id}>{text}</option>{/each}
      </optgroup>
    {/if}
  {/each}
</select>

<style>
  select {
    flex: 1 1 12rem;
    width: 0;
    max-width: 30rem;
    margin-left: auto;
    text-overflow: ellipsis;
  }
</style>
