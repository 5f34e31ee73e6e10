<script lang="ts">
  import ChosenPage from '$lib/figures/chosen/ChosenPage.svelte';
  import Browser from '$lib/pages/browser/Browser.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="Experiments in your browser"
  description="Time three kinds of call, and draw the copy curve, with nothing to install."
>
  <ChosenPage overview={data.overview}>
    {#snippet children(view)}<Browser {view} />{/snippet}
  </ChosenPage>
</Page>
