<script lang="ts">
  import Method from '$lib/pages/method/Method.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="Method"
  description="How we time something that lasts a few hundred cycles, on machines that we share with strangers, and what the answer leaves out."
>
  <Method {...data} />
</Page>
