<script>
  import { Choice, setChoice } from '../../../src/lib/explainer/page/choice.svelte.ts';

  const { Chapter, run, overview, published, traces } = $props();
  // svelte-ignore state_referenced_locally (rendered once)
  const choice = setChoice(new Choice(overview, published, traces));
</script>

<Chapter view={{ ...choice.view, run, pair: null }} />
