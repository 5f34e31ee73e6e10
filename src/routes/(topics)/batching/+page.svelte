<script lang="ts">
  import ChosenPage from '$lib/figures/chosen/ChosenPage.svelte';
  import Batching from '$lib/pages/batching/Batching.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="Batching and io_uring"
  description="How one system call can carry many requests, what that saves, and what it costs in latency."
>
  <ChosenPage overview={data.overview}>
    {#snippet children(view)}<Batching {view} />{/snippet}
  </ChosenPage>
</Page>
