<script lang="ts">
  import { plainName } from '$lib/domain/trace/align.ts';
  import { sourceLink } from '$lib/domain/trace/names.ts';
  import type { Path } from '$lib/domain/trace/path.ts';

  const { path, name }: { path: Path; name: string } = $props();
  const href = $derived(sourceLink(path, name));
</script>

{#if href}
  <a {href} rel="external noreferrer" title="Its source in Linux {path.kernel}">
    {plainName(name)}
  </a>
{:else}
  <span>{plainName(name)}</span>
{/if}

<style>
  a,
  span {
    font: 0.75rem/1.5rem var(--mono);
    /* Clear of the underscores. */
    text-underline-offset: 0.4em;
  }
</style>
