<script lang="ts">
  import { groups } from 'd3-array';
  import { logAxis } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import { errorOf, isInside, scoreOf, type Trial } from '$lib/domain/crowd/validation.ts';
  import { counted, formatNumber, formatRatio, formatShare } from '$lib/domain/text/units.ts';

  const { name, what, trials }: { name: string; what: string; trials: Trial[] } = $props();

  const { count, inside, cpus, medianError } = $derived(scoreOf(trials));
  const ratios = (some: Trial[]) => some.flatMap((trial) => (errorOf(trial) ?? NaN) + 1 || []);
  const reach = $derived(1.1 * Math.max(2, ...ratios(trials).flatMap((each) => [each, 1 / each])));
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
    piled
    x={logAxis(1 / reach, reach, {
      format: formatRatio,
      ticks: [0.25, 0.5, 1, 2, 4]
    })}
    rule={1}
    textWidth="7.5rem"
    labelWidth="11rem"
    rows={groups(trials, ({ cpu }) => cpu).map(([label, same]) => ({
      label,
      text: `${scoreOf(same).inside} of ${same.length} in range`,
      dots: [...new Set(ratios(same).map((ratio) => ratio.toFixed(2)))].map((ratio) => ({
        value: Number(ratio),
        tone: 'ink',
        shape: 'ring'
      }))
    }))}
  />
  {#snippet caption()}
    Predicted over true cycles, on {counted(cpus, 'CPU')}: the median error is {formatShare(
      medianError ?? 0
    )}, and equal errors share a dot.
  {/snippet}
</Figure>
