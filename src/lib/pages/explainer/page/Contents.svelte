<script lang="ts">
  import { CHAPTERS } from './chapters.ts';

  const { onfollow }: { onfollow?: () => void } = $props();
</script>

<ol>
  {#each CHAPTERS as { id, title } (id)}<li>
      <a href="#{id}" onclick={onfollow}>{title}</a>
    </li>{/each}
</ol>

<style>
  ol {
    margin: 0;
    padding: 0;
    columns: 13rem;
    counter-reset: chapter;
    font-size: var(--text-m);
    list-style: none;
  }
  a {
    display: block;
    padding-block: 0.3rem;
    color: var(--ink);
    counter-increment: chapter;
    text-decoration: none;
    break-inside: avoid;
  }
  a::before {
    content: counter(chapter);
    margin-right: 0.7rem;
    color: var(--muted);
  }
  a:hover {
    color: var(--link);
  }
</style>
