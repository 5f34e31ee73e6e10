<script lang="ts">
  import ChosenPage from '$lib/figures/chosen/ChosenPage.svelte';
  import Sampling from '$lib/pages/sampling/Sampling.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="What profilers see"
  description="A profiler can bill most of a system call to the wrong code."
>
  <ChosenPage overview={data.overview}>
    {#snippet children(view)}<Sampling {view} />{/snippet}
  </ChosenPage>
</Page>
