<script lang="ts">
  import { citationLabel, type Citation } from '$lib/domain/cost/published.ts';

  const { source }: { source: Omit<Citation, 'id' | 'where' | 'caveats'> } = $props();
</script>

<a href={source.url} rel="external noreferrer" title={source.title}>{citationLabel(source)}</a>
