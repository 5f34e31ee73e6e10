<script lang="ts">
  import Lab from '$lib/teach/Lab.svx';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  prose
  title="Teach a class"
  description="A lecture to step through on a projector, and a lab in which students measure it all for themselves."
>
  <h2 id="lab">The lab</h2>
  <p class="screen-only">
    Eight exercises, for two or three hours. Printing this page prints the lab alone;
    <a href={link('/teach/solutions/')}>the solutions</a> are on a page of their own.
  </p>
  <Lab run={data.run} />
</Page>
