<script lang="ts">
  import type { Machine } from '$lib/domain/cost/by-operation.ts';
  import { avoidableAdvice } from './avoidable.ts';

  const { machine }: { machine: Machine } = $props();
  const advice = $derived(avoidableAdvice(machine));
</script>

{#if advice}<p class="notice"><b>{advice.finding}</b> {advice.cost} {advice.cure}</p>{/if}

<style>
  p {
    margin: 0 0 1rem;
  }
</style>
