<script lang="ts">
  import CopyButton from './CopyButton.svelte';

  const { text }: { text: string } = $props();

  // A line must not break inside `--` or an option. Whole programs are left to wrap as they will.
  const words = $derived(text.includes('\n') ? [text] : text.split(/( -\S*)/));
</script>

<div class="command">
  <pre><code
      >{#each words as word, at (at)}{#if at % 2}{word[0]}<span>{word.slice(1)}</span
          >{:else}{word}{/if}{/each}</code
    ></pre>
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
  span {
    display: inline-block;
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
