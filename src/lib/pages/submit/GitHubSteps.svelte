<!-- The two ways into GitHub's form: by a link that fills it in, or by copying into a blank one. -->
<script lang="ts">
  import type { Run } from '$lib/domain/result/schema.ts';
  import CopyButton from '$lib/ui/CopyButton.svelte';
  import { issueFor } from './github.ts';

  const { repository, run, primary }: { repository: string; run: Run; primary: boolean } = $props();

  const { address, blank, toPaste } = $derived(issueFor(repository, run));
  const away = { target: '_blank', rel: 'noopener noreferrer' };
</script>

<p>
  <a href="https://github.com/login" {...away}>Sign in to GitHub</a> first: it may refuse a long
  link from a visitor who is signed out.
  {#if address === blank}
    This result is too long for a link, so copy it, and paste it into the form.
  {:else}
    If the form does not open filled in, copy the result, and paste it into
    <a href={blank} {...away}>a blank one</a>.
  {/if}
</p>
{#if address === blank}<CopyButton text={toPaste} label="Copy the result" />{/if}
<a class={['button', { primary }]} href={address} {...away}>Submit on GitHub</a>
{#if address !== blank}<CopyButton text={toPaste} label="Copy the result" />{/if}

<style>
  p {
    flex-basis: 100%;
    margin: 0;
    font: inherit;
  }
</style>
