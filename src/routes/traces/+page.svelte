<script lang="ts">
  import Traces from '$lib/pages/traces/Traces.svx';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="Traces"
  description="Every instruction of a system call, on real Linux kernels. Set any two side by side, and see what a kernel, a CPU, a mitigation or the call itself changes."
>
  {#if data.index.length > 0}
    <Traces index={data.index} />
  {:else}
    <p>This copy of the site was built without traces. <code>npm run trace</code> records them.</p>
  {/if}
</Page>
