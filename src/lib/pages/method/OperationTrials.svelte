<script lang="ts">
  import { groups, median } from 'd3-array';
  import Figure from '$lib/charts/Figure.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import { isHit, type OperationTrial } from '$lib/domain/crowd/operation-trials.ts';
  import { formatNumber, formatShare } from '$lib/domain/text/units.ts';

  const { trials }: { trials: OperationTrial[] } = $props();

  const ratioOf = ({ predicted, measured }: OperationTrial) => predicted / measured;
  const hits = (some: OperationTrial[], model: 'predicted' | 'onceACall' = 'predicted') =>
    some.filter((trial) => isHit(trial[model], trial.measured)).length;
  const medianError = $derived(median(trials, (trial) => Math.abs(ratioOf(trial) - 1)) ?? 0);
</script>

<Figure
  name="operation-trials"
  title="{hits(trials)} of {trials.length} real calls are predicted to within a third"
  table={{
    columns: ['CPU', 'Operation', 'Measured cycles', 'Predicted', 'Error'],
    rows: trials.map((trial) => [
      trial.cpu,
      trial.operation,
      formatNumber(trial.measured),
      formatNumber(trial.predicted),
      formatShare(ratioOf(trial) - 1)
    ])
  }}
>
  <Strip
    rows={groups(trials, ({ cpu }) => cpu).map(([label, same]) => ({
      label,
      text: `${hits(same)} of ${same.length}`,
      ratios: same.map(ratioOf)
    }))}
  />
  {#snippet caption()}
    Predicted over measured cycles, with a dot for each operation: the median error is
    {formatShare(medianError)}, and a model that pays every mitigation once a call gets
    {hits(trials, 'onceACall')} within a third.
  {/snippet}
</Figure>
