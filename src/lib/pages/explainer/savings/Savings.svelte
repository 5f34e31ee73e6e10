<script lang="ts">
  import { logAxisAround } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Strip from '$lib/charts/Strip.svelte';
  import type { StripRow } from '$lib/charts/types.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { gainText, SAVINGS_IDS, savingsOf, savingsTitle } from './savings.ts';

  const { run: chosen }: { run: Run } = $props();
  const drawn = runWith(() => chosen, [...SAVINGS_IDS, 'machine']);

  const savings = $derived(savingsOf(drawn.run.result));
  const rows: StripRow[] = $derived(
    savings.map(({ job, how, beforeNs, afterNs, gain }) => ({
      label: job,
      note: how,
      text: gainText(gain),
      emphasis: true,
      range: [Math.min(beforeNs, afterNs), Math.max(beforeNs, afterNs)],
      dots: [
        { value: beforeNs, shape: 'round', tone: 'crossing', tip: formatTime(beforeNs) },
        { value: afterNs, shape: 'round', tone: 'code', tip: formatTime(afterNs) }
      ]
    }))
  );
  const times = $derived(savings.flatMap(({ beforeNs, afterNs }) => [beforeNs, afterNs]));
</script>

<Figure
  name="savings"
  title={savingsTitle(savings.map(({ gain }) => gain))}
  table={{
    columns: ['Job', 'A call each', 'Fewer calls', 'The catch'],
    rows: savings.map(({ job, how, beforeNs, afterNs, caveat }) => [
      `${job} ${how}`,
      formatTime(beforeNs),
      formatTime(afterNs),
      caveat
    ])
  }}
>
  <Strip x={logAxisAround(times, { format: formatTime })} {rows} textWidth="6rem" />
  {#snippet caption()}
    Time for one job on {cpuOf(drawn.run)}, with <b data-tone="crossing">a call each</b> and with
    <b data-tone="code">fewer calls</b>.
  {/snippet}
  {#snippet sources()}<RunSource run={drawn.run} />{/snippet}
</Figure>
