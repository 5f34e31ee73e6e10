<script lang="ts">
  import Solutions from '$lib/pages/teach/Solutions.svx';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';
</script>

<Page
  prose
  title="Solutions"
  description="Worked answers to the eight exercises of the lab on what a system call costs."
>
  {#snippet lead()}Answers to <a href={link('/teach/') + '#lab'}>
      the lab’s eight exercises
    </a>.{/snippet}
  <Solutions />
</Page>
