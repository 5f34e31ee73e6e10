<script lang="ts">
  import { onMount } from 'svelte';
  import Command from '$lib/ui/Command.svelte';
  import { link } from '$lib/ui/links.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { linesFor, systemOf, type System } from './commands.ts';

  const { checksums }: { checksums: Record<string, string> } = $props();

  const SYSTEMS = [
    { value: 'linux', label: 'Linux' },
    { value: 'macos', label: 'macOS' },
    { value: 'windows', label: 'Windows' },
    { value: 'server', label: 'A server' }
  ] as const;

  // A built page knows neither its address nor its visitor.
  let downloads = $state('https://this-site.example/download/');
  let visitor: System = $state('linux');
  let system: System = $state('linux');
  let chosenWay = $state('');
  onMount(() => {
    downloads = new URL(link('/download/'), location.href).href;
    system = visitor = systemOf(navigator.userAgent);
  });

  const hasBinaries = $derived(Object.keys(checksums).length > 1);
  const lines = $derived(linesFor(system, { downloads, hasBinaries, visitor }));
  const ways = $derived(Object.keys(lines));
  const way = $derived(ways.includes(chosenWay) ? chosenWay : (ways[0] ?? ''));
  const line = $derived(lines[way] ?? '');
</script>

<div class="controls">
  <Segmented label="What to measure" options={SYSTEMS} bind:value={system} />
  {#if ways.length > 1}
    <Segmented
      label="How"
      options={ways.map((label) => ({ value: label, label }))}
      bind:value={() => way, (value) => (chosenWay = value)}
    />
  {/if}
</div>
<div class="line">
  {#key line}
    <p>
      {#if system === 'macos'}
        Paste this in Terminal. It measures <strong>Linux in a virtual machine, not macOS</strong>,
        and passes in the CPU’s name, which Apple hides from it.
      {:else if system === 'windows'}
        Paste this in PowerShell. It measures <strong>Linux in WSL 2, not Windows</strong>.
      {:else if system === 'server'}
        Paste this on your own computer, with a Linux server’s name for <code>HOST</code>.
      {:else}
        Paste this in a terminal.
      {/if}
      {#if line.includes('seccomp')}
        The container gets no network, and no seccomp filter to add to every call.
      {:else if line.includes('make')}
        It needs a C compiler and make{system === 'linux' ? '' : ' there'}.
      {/if}
    </p>
    <Command text={line} />
    <p class="small muted">
      Leave the machine idle for half a minute. The result is <code>syscost-….json</code>, in the
      folder where you pasted the line{#if system === 'linux'}, beside the benchmark itself,
        <code>./syscost</code>{/if}. The benchmark needs no root, changes no setting and sends
      nothing.
    </p>
    <details class="small">
      <summary>Read the source, check the download, or clean up</summary>
      <dl>
        {#each Object.entries(checksums) as [name, sum] (name)}
          <dt><a href={link(`/download/${name}`)} download>{name}</a></dt>
          <dd class="muted">SHA-256 <code>{sum}</code></dd>
        {/each}
      </dl>
      <p>
        The sums are also in <a href={link('/download/sha256sums.txt')} download>sha256sums.txt</a>.
        Where it ran, the line leaves <code>syscost</code>, any source in
        <code>syscost-source</code>, and a random id for the machine in
        <code>~/.local/state/syscost</code>.
      </p>
    </details>
  {/key}
</div>

<style>
  /* Room for the visitor's own line, which replaces the built one without moving the page. */
  .line {
    min-height: 20.5rem;
    margin-top: 0.8rem;
  }
  @media (width < 36rem) {
    .line {
      min-height: 23.5rem;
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
