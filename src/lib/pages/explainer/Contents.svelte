<script lang="ts">
  import { link } from '$lib/ui/links.ts';
  import { TOPICS } from '$lib/ui/site-map.ts';
  import { SECTIONS } from './sections.ts';
</script>

<ol class="plain">
  {#each SECTIONS as { id, title, holds } (id)}
    <li><a href="#{id}">{title} <small>{holds}</small></a></li>
  {/each}
</ol>
<p>
  On pages of their own:
  {#each TOPICS as [path, label], index (path)}{index ? ', ' : ''}<a href={link(path)}>
      {label}
    </a>{/each}.
</p>

<style>
  ol {
    counter-reset: section;
  }
  li a {
    display: grid;
    grid-template-columns: 1.4rem 1fr;
    padding-block: 0.3rem;
    color: var(--ink);
    counter-increment: section;
    font-weight: 600;
    line-height: 1.25;
    text-decoration: none;
  }
  li a::before {
    content: counter(section);
    grid-row: span 2;
  }
  li a:hover {
    color: var(--link);
  }
  li a::before,
  p {
    color: var(--muted);
    font-weight: 400;
  }
  small,
  p {
    font-size: var(--text-s);
  }
  p {
    margin: 0.6rem 0 0;
  }
  p a {
    color: inherit;
  }
</style>
