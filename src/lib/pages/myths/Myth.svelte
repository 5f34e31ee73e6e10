<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import Command from '$lib/ui/Command.svelte';
  import { link } from '$lib/ui/links.ts';
  import { CHECKS, SITE } from './checks.ts';

  interface Props {
    id: keyof typeof CHECKS;
    claim: string;
    answer: string;
    /** What to look for in the command's output. */
    expect: string;
    children: Snippet;
  }
  const { id, claim, answer, expect, children }: Props = $props();

  let site = $state(SITE);
  onMount(() => (site = new URL(link('/'), location.href).href));
</script>

<section class="prose" aria-labelledby={id}>
  <h3 {id}><a href="#{id}">“{claim}”</a> <span>{answer}</span></h3>
  {@render children()}
  <div>
    <Command text={CHECKS[id].replace(SITE, () => site.replaceAll("'", '%27'))} />
    <p class="small muted">{expect}</p>
  </div>
</section>

<style>
  h3 {
    margin-top: 2.3em;
    line-height: 1.3;
    text-wrap: pretty;
  }
  a {
    margin-right: 0.3rem;
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    text-decoration: underline 1px;
  }
  span {
    color: var(--bad);
    font-size: var(--text-xs);
    letter-spacing: 0.06em;
    text-transform: uppercase;
    white-space: nowrap;
  }
  .small {
    margin-top: -0.7rem;
  }
</style>
