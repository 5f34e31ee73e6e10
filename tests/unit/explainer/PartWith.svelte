<script>
  import { Choice, setChoice } from '../../../src/lib/figures/chosen/choice.svelte.ts';

  const { Part, run, overview, data } = $props();
  // svelte-ignore state_referenced_locally (rendered once)
  const choice = setChoice(new Choice(overview));
</script>

<Part view={{ ...choice.view, run, rows: [run, ...overview.cpus], pair: null }} {data} />
