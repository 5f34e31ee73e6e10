<script>
  import { Choice, setChoice } from '../../../src/lib/figures/chosen/choice.svelte.ts';

  const { Chapter, run, overview, published, traces } = $props();
  // svelte-ignore state_referenced_locally (rendered once)
  const choice = setChoice(new Choice(overview));
</script>

<Chapter view={{ ...choice.view, run, pair: null }} data={{ published, traces }} {published} />
