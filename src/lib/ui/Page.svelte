<!-- Every page's head and heading. `prose` sets the content as an essay, otherwise it is wide. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import PageHead from './PageHead.svelte';

  interface Props {
    title: string;
    description: string;
    /** The paragraph under the heading. Without it, the description is shown there. */
    lead?: Snippet;
    prose?: boolean;
    children: Snippet;
  }
  const { title, description, lead, prose = false, children }: Props = $props();

  /** Paper cannot be clicked, so print.css writes out where each link to another page leads. */
  function noteAddresses(): void {
    for (const link of document.querySelectorAll<HTMLAnchorElement>('.prose a:not([download])'))
      if (link.pathname !== location.pathname || link.origin !== location.origin)
        link.dataset.address = link.href;
  }
</script>

<svelte:window onbeforeprint={noteAddresses} />

<PageHead {title} {description} />

<div class={{ prose }}>
  <header>
    <h1>{title}</h1>
    <p class="lead">
      {#if lead}{@render lead()}{:else}{description}{/if}
    </p>
  </header>
  {@render children()}
</div>

<style>
  header {
    padding-block: clamp(1.5rem, 5vw, 3.5rem) 1rem;
  }
  h1 {
    margin-bottom: 0.35em;
    font-size: clamp(2rem, 1.6rem + 1.8vw, 2.875rem);
  }
  .lead {
    max-width: var(--column);
    color: var(--muted);
    font: clamp(1.0625rem, 1rem + 0.5vw, 1.3125rem) / 1.45 var(--serif);
  }
</style>
