<script lang="ts" module>
  let lastTurn: Promise<unknown> = Promise.resolve();

  /** Each gets a task of its own, in the page's order. */
  const nextTurn = (): Promise<unknown> =>
    (lastTurn = lastTurn.then(() => new Promise((resolve) => setTimeout(resolve, 16))));
</script>

<!-- Draws content below the fold after a pause, so that one long task does not freeze the page. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
  let due = $state(false);

  onMount(() => {
    void nextTurn().then(() => (due = true));
  });
</script>

{#if due}{@render children()}{/if}
