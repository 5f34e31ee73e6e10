<script lang="ts">
  import CopyButton from './CopyButton.svelte';

  const { text }: { text: string } = $props();
</script>

<div class="command">
  <pre><code>{text}</code></pre>
  <CopyButton {text} what={text} />
</div>

<style>
  .command {
    display: flex;
    align-items: flex-start;
    margin-block: 0.6rem 1.2rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  pre {
    flex: 1;
    min-width: 0;
    margin: 0;
    padding-right: 0.25rem;
  }
  .command :global(.button) {
    position: relative;
    flex: none;
    min-width: 4rem;
    min-height: 1.9rem;
    margin: 0.47rem;
    padding: 0 0.6rem;
    border-color: var(--rule);
    font-size: var(--text-xs);
  }
</style>
