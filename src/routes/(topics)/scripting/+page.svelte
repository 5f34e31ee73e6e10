<script lang="ts">
  import ChosenPage from '$lib/figures/chosen/ChosenPage.svelte';
  import Scripting from '$lib/pages/scripting/Scripting.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="System calls from a script"
  description="From Python or Perl, an ordinary operation can cost more than entering the kernel."
>
  <ChosenPage overview={data.overview}>
    {#snippet children(view)}<Scripting {view} old={data.old} />{/snippet}
  </ChosenPage>
</Page>
