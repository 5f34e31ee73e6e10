<script lang="ts">
  import type { LoadedPaths } from './loaded-paths.svelte.ts';

  const { loaded }: { loaded: LoadedPaths } = $props();
</script>

{#if loaded.failed}
  <p class="notice bad" role="alert">
    That trace did not load, so this is still the one that the caption names.
    <button type="button" class="text-button" onclick={loaded.retry}>Try again</button>
  </p>
{/if}

<style>
  p {
    margin-top: 0;
  }
</style>
