<script lang="ts">
  import CopyButton from './CopyButton.svelte';

  const { text }: { text: string } = $props();

  // A line must not break inside `--` or an option. Whole programs are left to wrap as they will.
  const words = $derived(text.includes('\n') ? [text] : text.split(/( -\S*)/));
</script>

<div class="command">
  <CopyButton {text} what={text} />
  <pre><code
      >{#each words as word, at (at)}{#if at % 2}{word[0]}<span>{word.slice(1)}</span
          >{:else}{word}{/if}{/each}</code
    ></pre>
</div>

<style>
  .command {
    display: flow-root;
    margin-block: 0.6rem 1.2rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  pre {
    margin: 0;
    text-indent: 2ch hanging each-line;
  }
  span {
    display: inline-block;
  }
  .command :global(.button) {
    position: relative;
    float: right;
    min-width: 4rem;
    min-height: 1.9rem;
    margin: 0.47rem;
    padding: 0 0.6rem;
    border-color: var(--rule);
    font-size: var(--text-xs);
  }
</style>
