<!-- Where a run stands among similar machines. It fetches the crowd itself. -->
<script lang="ts">
  import type { Run } from '$lib/domain/result/schema.ts';
  import { Collection } from '../runs/collection.svelte.ts';
  import LoadFailed from '../runs/LoadFailed.svelte';
  import StandingFigure from './StandingFigure.svelte';

  const { run }: { run: Run } = $props();
  const collection = new Collection();
</script>

{#if collection.ready}
  <StandingFigure {run} entries={collection.entries} />
{:else if collection.failed}
  <LoadFailed retry={collection.retry} />
{/if}
