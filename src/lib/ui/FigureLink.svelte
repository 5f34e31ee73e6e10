<!-- A figure's link, with its machine and its controls. For a private run it first asks what to share. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { address, fragment } from './address.svelte.ts';
  import type { Parameters } from './codec.ts';
  import { getPageLink, type PageLink } from './link-context.ts';

  const { id }: { id: string } = $props();

  const pageLink = getPageLink();
  const page: PageLink = $derived(address.parameters ? pageLink() : { parameters: {} });
  const tool = { class: 'tool screen-only', 'aria-label': 'Link to this figure', title: 'Link' };
  let failed = $state(false);

  function linkWith(parameters: Parameters): string {
    const own = Object.entries(address.parameters ?? {}).filter(
      ([name]) => !name.includes('.') || name.startsWith(`${id}.`)
    );
    const state = fragment(id, { ...Object.fromEntries(own), ...parameters });
    // The path drops the query, whose parameters are now in the fragment.
    return state.includes('=') ? (page.path ?? location.pathname) + state : state;
  }

  onMount(() => address.reveal());
</script>

{#if 'ask' in page}
  <button
    type="button"
    {...tool}
    aria-haspopup="dialog"
    onclick={() => page.ask(linkWith).catch(() => (failed = true))}
  >
    #
  </button>
  {#if failed}<span role="alert">That did not load. Reconnect, and reload.</span>{/if}
{:else}
  <a {...tool} href={linkWith(page.parameters)}>#</a>
{/if}
