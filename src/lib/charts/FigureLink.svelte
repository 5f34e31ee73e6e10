<!-- A figure's link, with its run and its controls. For a private run it first asks what to share. -->
<script lang="ts">
  import { getAllContexts, type Snippet } from 'svelte';
  import { address, fragment } from '../ui/address.svelte.ts';
  import type { Parameters } from '../ui/codec.ts';
  import { getLinker } from './figure-context.ts';

  const { id, contents }: { id: string; contents: Snippet } = $props();

  const linker = getLinker();
  const context = getAllContexts();
  const link = $derived(address.parameters ? linker({ contents, context, linkWith }) : `#${id}`);
  const tool = { class: 'tool screen-only', 'aria-label': 'Link to this figure', title: 'Link' };
  let failed = $state(false);

  function linkWith(parameters: Parameters, path = location.pathname): string {
    const own = Object.entries(address.parameters ?? {}).filter(
      ([name]) => !name.includes('.') || name.startsWith(`${id}.`)
    );
    const state = fragment(id, { ...Object.fromEntries(own), ...parameters });
    // The path drops the query, whose parameters are repeated in the fragment.
    return state.includes('=') ? path + state : state;
  }
</script>

{#if typeof link === 'string'}
  <a {...tool} href={link}>#</a>
{:else}
  <button
    type="button"
    {...tool}
    aria-haspopup="dialog"
    onclick={() => link().catch(() => (failed = true))}
  >
    #
  </button>
  {#if failed}<span role="alert">That did not load. Reconnect, and reload.</span>{/if}
{/if}
