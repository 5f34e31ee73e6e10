<!-- Svelte can mount a component but not a snippet, so needs.ts draws a figure through this. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { contents }: { contents: Snippet } = $props();
</script>

{@render contents()}
