<script lang="ts">
  import ChosenPage from '$lib/figures/chosen/ChosenPage.svelte';
  import AfterEffects from '$lib/pages/after-effects/AfterEffects.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="After-effects"
  description="A system call can slow the code that runs after it, by emptying the CPU’s caches and predictors."
>
  <ChosenPage overview={data.overview}>
    {#snippet children(view)}<AfterEffects {view} />{/snippet}
  </ChosenPage>
</Page>
