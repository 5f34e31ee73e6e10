<script lang="ts">
  import Command from '$lib/ui/Command.svelte';

  const { name, text, href }: { name: string; text: string; href: string } = $props();
</script>

<div class="listing">
  <a {href} download={name}><code>{name}</code></a>
  <Command text={text.trimEnd()} />
</div>

<style>
  .listing {
    break-inside: avoid;
  }
</style>
