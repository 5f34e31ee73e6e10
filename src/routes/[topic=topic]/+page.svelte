<script lang="ts">
  import ChosenPage from '$lib/figures/chosen/ChosenPage.svelte';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page prose {...data.heading}>
  <ChosenPage overview={data.overview}>
    {#snippet children(view)}<data.Essay {view} cited={data.cited} />{/snippet}
  </ChosenPage>
</Page>
