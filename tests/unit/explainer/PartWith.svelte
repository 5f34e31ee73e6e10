<script>
  import { causesOf } from '../../fixtures/reference.ts';
  import { Choice, setChoice } from '../../../src/lib/figures/chosen/choice.svelte.ts';

  const { Part, run, overview, data } = $props();
  // svelte-ignore state_referenced_locally (rendered once)
  const choice = setChoice(new Choice(overview));
  const rows = $derived([run, ...overview.cpus]);
  const causes = $derived({ ...overview.causes, ...causesOf([run], []) });
</script>

<Part view={{ ...choice.view, run, rows, causes, pair: null }} {data} cited={[]} />
