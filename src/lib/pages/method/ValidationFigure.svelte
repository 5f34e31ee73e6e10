<script lang="ts">
  import { groups } from 'd3-array';
  import Figure from '$lib/charts/Figure.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import { errorOf, isInside, scoreOf, type Trial } from '$lib/domain/crowd/validation.ts';
  import { counted, formatNumber, formatShare } from '$lib/domain/text/units.ts';

  const { name, what, trials }: { name: string; what: string; trials: Trial[] } = $props();

  const { count, inside, cpus, medianError } = $derived(scoreOf(trials));
  const ratios = (some: Trial[]) => some.flatMap((trial) => (errorOf(trial) ?? NaN) + 1 || []);
  const table = $derived({
    columns: ['CPU', 'Switched', 'Source', 'On', 'Off', 'Predicted', 'Error', 'In range'],
    rows: trials.map((trial) => {
      const { cpu, setting, source, on, off, predicted } = trial;
      const [value, low, high] = [predicted?.value, predicted?.low, predicted?.high].map((cycles) =>
        formatNumber(Math.round(cycles ?? 0))
      );
      const guess = predicted
        ? [`${value} (${low} to ${high})`, formatShare(errorOf(trial) ?? 0)]
        : ['none', '–'];
      return [
        cpu,
        setting,
        source,
        formatNumber(on),
        formatNumber(off),
        ...guess,
        isInside(trial) ? 'yes' : 'no'
      ];
    })
  });
</script>

<Figure
  {name}
  {table}
  title="For {inside} of {count} {what}, the cost with mitigations off falls inside the predicted range"
>
  <Strip
    rows={groups(trials, ({ cpu }) => cpu).map(([label, same]) => ({
      label,
      text: `${scoreOf(same).inside} of ${same.length} in range`,
      ratios: [...new Set(ratios(same).map((ratio) => Number(ratio.toFixed(2))))]
    }))}
  />
  {#snippet caption()}
    Predicted over true cycles, on {counted(cpus, 'CPU')}: the median error is {formatShare(
      medianError ?? 0
    )}, and equal errors share a dot.
  {/snippet}
</Figure>
