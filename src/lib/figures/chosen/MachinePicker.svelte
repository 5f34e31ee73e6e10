<script lang="ts">
  import { rowLabel } from '../machine-label.ts';
  import { getChoice } from './choice.svelte.ts';
  import type { View } from './view.ts';

  const { view }: { view: View } = $props();
  const choice = getChoice();

  const own = $derived(choice.lookup.value?.own ?? []);
  const others = $derived(
    view.rows.flatMap((run) => {
      const { id } = run;
      const machine = view.causes[id]?.machine;
      if (!machine || own.some((each) => each.id === id)) return [];
      const { label, note } = rowLabel({ run, machine });
      return { id, label: note ? `${label} (${note})` : label };
    })
  );
</script>

<select
  aria-label="Machine"
  autocomplete="off"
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
    flex: 100 1 0;
    width: 0;
    max-width: 28rem;
    text-overflow: ellipsis;
  }
</style>
