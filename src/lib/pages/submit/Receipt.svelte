<script lang="ts">
  import { galleryLink } from '$lib/figures/runs/links.ts';
  import { explainerLink, resultLink } from '$lib/data/run-links.ts';
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();

  const { id, result } = $derived(draft.run);
  const { disturbed } = $derived(result.quality);
</script>

<p class="notice good">
  <strong>{draft.source} is {draft.status === 'stored' ? 'now' : 'already'} in the gallery.</strong>
  See <a href={resultLink(id)}>its page</a>,
  <a href={explainerLink(id)}>the explainer drawn from it</a>, or
  <a href={galleryLink({ disturbed })}>everyone’s</a>.
  {#if disturbed}It was disturbed, so the gallery lists it only with “Show disturbed runs”.{/if}
</p>
