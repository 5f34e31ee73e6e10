<!-- The start of a caption: how the numbers were obtained, on which machine, and where they are. -->
<script lang="ts">
  import type { Basis } from '$lib/domain/cost/basis.ts';
  import { isShared } from '$lib/data/own-runs.svelte.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import BasisTag from './BasisTag.svelte';
  import { machineLabel } from './machine-label.ts';
  import { describeMachine } from '$lib/domain/machine/machine.ts';

  const { run, basis = 'measured' }: { run: Run; basis?: Basis } = $props();
</script>

<BasisTag {basis} />&nbsp;<a href={resultLink(run.id)}>
  {isShared(run.id)
    ? 'The sender’s private run, from numbers in this link'
    : machineLabel(describeMachine(run.result.machine))}
</a>{run.result.quality.disturbed ? ', in a disturbed run' : ''}.
