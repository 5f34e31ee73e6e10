<script lang="ts">
  import type { Snippet } from 'svelte';
  import Command from '$lib/ui/Command.svelte';
  import { CHECKS } from './checks.ts';

  interface Props {
    id: keyof typeof CHECKS;
    claim: string;
    verdict: string;
    /** What to look for in the command's output. */
    expect: string;
    children: Snippet;
  }
  const { id, claim, verdict, expect, children }: Props = $props();
</script>

<section class="prose" aria-labelledby={id}>
  <h3 {id}><a href="#{id}">“{claim}”</a> <span>{verdict}</span></h3>
  {@render children()}
  <div>
    <Command text={CHECKS[id]} />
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
