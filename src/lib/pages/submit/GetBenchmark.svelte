<script lang="ts">
  import { onMount } from 'svelte';
  import Command from '$lib/ui/Command.svelte';
  import { link } from '$lib/ui/links.ts';
  import { fromBinary, fromSource } from './commands.ts';

  const { checksums }: { checksums: Record<string, string> } = $props();

  const binaries = $derived(Object.keys(checksums).filter((name) => name.startsWith('syscost-')));

  // A built page does not know where it will be served from.
  let downloads = $state('https://this-site.example/download/');
  onMount(() => (downloads = new URL(link('/download/'), location.href).href));
</script>

<p>
  On Linux, with a C compiler and make, paste this line. It needs no root, changes no setting and
  sends nothing. It leaves three things: the folder <code>syscost-source</code>, the result in
  <code>syscost-….json</code>, and a random id for this machine in
  <code>~/.local/state/syscost/machine-id</code>. Leave the machine idle while it runs, or add
  <code>--quick</code> if you have only seconds.
</p>
<div class="line"><Command text={fromSource(downloads)} /></div>

{#if binaries.length > 0}
  <p>
    No compiler there? Take a static binary, for {binaries
      .map((name) => name.slice('syscost-'.length))
      .join(' or ')}.
  </p>
  <div class="line"><Command text={fromBinary(downloads)} /></div>
{/if}

<details class="small">
  <summary>Read the source first, or check the download</summary>
  <dl>
    {#each Object.entries(checksums) as [name, sum] (name)}
      <dt><a href={link(`/download/${name}`)} download>{name}</a></dt>
      <dd class="muted">SHA-256 <code>{sum}</code></dd>
    {/each}
  </dl>
  <p>
    Or save <a href={link('/download/sha256sums.txt')} download>sha256sums.txt</a> beside it, and
    run
    <code>sha256sum -c --ignore-missing sha256sums.txt</code>.
  </p>
</details>

<style>
  /* Room for the real address, which replaces the stand-in without moving the page. */
  .line :global(pre) {
    min-height: calc(3lh + 1.6rem);
  }
  @media (width < 36rem) {
    .line :global(pre) {
      min-height: calc(6lh + 1.6rem);
    }
  }
  summary {
    padding-block: 0.25rem;
  }
  dd {
    margin: 0 0 0.6rem;
    overflow-wrap: anywhere;
  }
</style>
