<script lang="ts">
  import Myths from '$lib/pages/myths/Myths.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="Myths"
  description="Things that everyone knows about system calls, what is true instead, and how to check for yourself."
>
  <Myths {...data} />
</Page>
