<script lang="ts">
  import ChosenPage from '$lib/figures/chosen/ChosenPage.svelte';
  import EnvironmentsFigure from '$lib/figures/environments/EnvironmentsFigure.svelte';
  import Prices from '$lib/pages/prices/Prices.svelte';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  title="The price list"
  description="What everyday operations cost on Linux, from reading the clock to starting a program. Every time is measured."
>
  <ChosenPage overview={data.overview}>
    {#snippet children(view)}
      <Prices {view} />
      <div class="screen-only"><EnvironmentsFigure environments={data.environments} /></div>
    {/snippet}
  </ChosenPage>
</Page>
