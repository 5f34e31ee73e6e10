<script lang="ts">
  import { page } from '$app/state';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';

  const missing = $derived(page.status === 404);
</script>

<Page
  prose
  title={missing ? 'No such page' : 'This page did not load'}
  description={missing
    ? 'The address may be mistyped, or what it led to may have moved.'
    : 'Check your connection, then reload the page.'}
>
  <ul>
    <li><a href={link('/')}>Read what a system call costs</a></li>
    <li><a href={link('/gallery/')}>Find a machine in the gallery</a></li>
    <li><a href={link('/submit/')}>Measure your own</a></li>
  </ul>
</Page>
