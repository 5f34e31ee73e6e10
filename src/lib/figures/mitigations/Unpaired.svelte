<!-- A machine with no pair: what acts on its calls. Never an estimated "off", nor a part of one. -->
<script lang="ts">
  import { mitigationState } from '$lib/domain/machine/mitigations-state.ts';
  import { syscallMitigations } from '$lib/domain/machine/mitigations.ts';
  import type { Result } from '$lib/domain/result/schema.ts';
  import { link } from '$lib/ui/links.ts';
  import { unpairedTitle } from './findings.ts';

  const { result, isLeading }: { result: Result; isLeading: boolean } = $props();

  const standing = $derived(mitigationState(result.machine));
  const active = $derived(syscallMitigations(result.machine));
</script>

<div>
  {#if isLeading}
    {#each active as { id, name, does } (id)}
      <p><b data-tone="mitigation">{name}.</b> {does}</p>
    {/each}
  {/if}
  <p>
    {#if !isLeading}<b>{unpairedTitle(result)}.</b>{/if}
    {#if standing === 'off'}
      A run with the default settings would show their price.
      <a href={link('/reboot/')}>Measure the other half</a>.
    {:else if standing === 'unknown'}
      Unknown is not off, so this run cannot be half of a pair.
    {:else if active.length}
      Only a run with them off can give their price.
      <a href={link('/reboot/')}>Measure the other half</a>.
    {:else}
      That is not the same as off: a CPU that is not affected needs no defence.
    {/if}
  </p>
</div>

<style>
  div {
    display: grid;
    gap: 0.5rem;
  }
  p {
    margin: 0;
  }
</style>
