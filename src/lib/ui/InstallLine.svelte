<script lang="ts">
  import { onMount } from 'svelte';
  import Command from './Command.svelte';
  import { installLine } from './install.ts';
  import { link } from './links.ts';

  // A built page does not know where it will be served from.
  let downloads = $state('https://this-site.example/download/');
  onMount(() => (downloads = new URL(link('/download/'), location.href).href));
</script>

<Command text={installLine(downloads)} />
