<!-- A section that is drawn only once it is opened, since these hold most of a result's elements. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** The anchor of a figure inside, whose link opens it. */
    figure?: string;
    children: Snippet;
  }
  const { title, figure, children }: Props = $props();

  // svelte-ignore state_referenced_locally (only how it starts)
  let open = $state(location.hash.split('&')[0] === `#${figure}`);
</script>

<svelte:window onbeforeprint={() => (open = true)} />

<details bind:open>
  <summary>{title}</summary>
  {#if open}{@render children()}{/if}
</details>

<style>
  details {
    border-top: 1px solid var(--rule);
  }
  [open] {
    padding-bottom: 1.5rem;
  }
  summary {
    padding-block: 0.7rem;
    font-weight: 650;
  }
</style>
