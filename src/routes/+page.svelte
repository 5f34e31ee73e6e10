<script lang="ts">
  import Explainer from '$lib/pages/explainer/Explainer.svelte';
  import PageHead from '$lib/ui/PageHead.svelte';
  import type { PageProps } from './$types';

  const { data }: PageProps = $props();
</script>

<PageHead
  title="The cost of a syscall"
  description="What a Linux system call costs, where the time goes and when it matters, drawn from real measurements of your machine or anyone’s."
/>
<Explainer {...data} />
