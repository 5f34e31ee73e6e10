<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';

  const { stepNs }: { stepNs: number } = $props();
</script>

{#if stepNs}Your browser’s clock steps by {formatTime(stepNs)}.{/if}
