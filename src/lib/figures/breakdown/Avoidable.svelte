<script lang="ts">
  import type { CausesById } from '$lib/domain/cost/causes.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { avoidableAdvice } from './avoidable.ts';

  const { run, causes }: { run: Run; causes: CausesById } = $props();
  const advice = $derived.by(() => {
    const own = causes[run.id];
    return own && avoidableAdvice({ ...own, run });
  });
</script>

{#if advice}<p class="notice"><b>{advice.finding}</b> {advice.cost} {advice.cure}</p>{/if}

<style>
  p {
    margin: 0 0 1rem;
  }
</style>
