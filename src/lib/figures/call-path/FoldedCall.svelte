<!-- Keeps a call's functions and instructions folded, and unfetched, until they are asked for. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import LoadFailed from '../runs/LoadFailed.svelte';

  const { run }: { run: Run } = $props();

  let isOpen = $state(false);
  const unfolded = new Fetched(() => (isOpen ? import('./OneCall.svelte') : null));

  // A link to the figure, or to one of its controls, asks for it too.
  const openIfLinked = () => (isOpen ||= /[#&]steps\b/.test(location.hash));
  onMount(() => void openIfLinked());
</script>

<svelte:window onhashchange={openIfLinked} />

<p class="screen-only" id={isOpen ? undefined : 'steps'}>
  <button type="button" class="button" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
    {isOpen ? 'Hide' : 'Step through'} a call’s functions and instructions
  </button>
</p>
{#if isOpen && unfolded.failed}
  <LoadFailed what="That trace" retry={unfolded.retry} />
{:else if isOpen && unfolded.value}
  <unfolded.value.default {run} />
{/if}
