<script lang="ts">
  import { link } from '$lib/ui/links.ts';
  import type { Question } from './questions.ts';

  const { questions, search }: { questions: Question[]; search: string } = $props();
</script>

{#if questions.length > 0}
  <nav aria-label="Questions" class="screen-only" data-sveltekit-noscroll data-sveltekit-keepfocus>
    {#each questions as question (question.text)}
      <a href={link('/gallery/') + question.search} aria-current={question.search === search}>
        {question.text}
        <small>{question.basis}</small>
      </a>
    {/each}
  </nav>
{/if}

<style>
  nav {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.75rem 1.25rem;
    margin-bottom: -0.5rem;
  }
  @media (width >= 44rem) {
    nav {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
  }
  a {
    padding-top: 0.5rem;
    border-top: 2px solid var(--rule);
    font-weight: 600;
    line-height: 1.2;
    text-decoration: none;
  }
  a:hover,
  [aria-current='true'] {
    border-color: currentColor;
  }
  [aria-current='true'] {
    color: var(--ink);
  }
  small {
    display: block;
    margin-top: 0.2rem;
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 400;
  }
</style>
