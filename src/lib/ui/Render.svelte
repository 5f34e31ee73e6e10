<!-- Svelte’s `mount` and `render` take a component, so this makes one of a snippet. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { contents }: { contents: Snippet } = $props();
</script>

{@render contents()}
