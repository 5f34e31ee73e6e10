<script lang="ts">
  import { describeMachine } from '$lib/domain/machine/machine.ts';
  import { isShared } from '$lib/data/own-runs.svelte.ts';
  import { cpuLabel } from '../machine-label.ts';
  import { getChoice } from './choice.svelte.ts';

  const choice = getChoice();

  const run = $derived(choice.view?.run);
  const groups = $derived(Object.entries(choice.lookup.value?.options ?? {}));
  const listed = $derived(groups.some(([, options]) => options.some(({ id }) => id === run?.id)));
</script>

{#if run}
  <select
    class="screen-only"
    aria-label="Machine"
    value={run.id}
    onchange={({ currentTarget }) => choice.choose(currentTarget.value)}
  >
    {#if !listed}
      <option value={run.id}>
        {isShared(run.id)
          ? 'Shared in this link'
          : cpuLabel(describeMachine(run.result.machine))}
      </option>
    {/if}
    {#each groups as [label, options] (label)}
      {#if options.length}
        <optgroup {label}>
          {#each options as { id, label: text } (id)}<option value={id}>{text}</option>{/each}
        </optgroup>
      {/if}
    {/each}
  </select>
{/if}

<style>
  select {
    flex: 1 1 12rem;
    width: 0;
    max-width: 30rem;
    margin-left: auto;
    text-overflow: ellipsis;
  }
</style>
