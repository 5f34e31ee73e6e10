<script lang="ts">
  import Deeper from '$lib/pages/deeper/Deeper.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="Going deeper"
  description="The instructions that enter the kernel, how arm64, macOS and the BSDs compare, and what containers and tracers add."
>
  <Deeper {...data} />
</Page>
