<script lang="ts">
  import { formatCycles, formatNumber, formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { hasCycles } from '$lib/domain/result/cycles.ts';
  import { HEADLINE } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { between, optionOf } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slider from '$lib/ui/Slider.svelte';
  import { ladder, ladderTitle, type Rung } from './ladder.ts';

  const { run }: { run: Run } = $props();

  const UNITS = [
    { value: 'ns', label: 'Time' },
    { value: 'cycles', label: 'Cycles' },
    { value: 'human', label: 'Slowed down' }
  ] as const;

  const unit = control('ladder.unit', optionOf(UNITS));
  const zoom = control('ladder.zoom', between(0, 100, 0));

  const units = $derived(UNITS.filter(({ value }) => value !== 'cycles' || hasCycles(run.result)));
  const rungs = $derived(ladder(run.result));
  const [shortest, longest] = $derived([rungs[0]?.ns ?? 1, rungs.at(-1)?.ns ?? 1]);
  const magnification = $derived((longest / shortest / 4) ** (zoom.value / 100));
  const width = $derived(longest / magnification);

  function say({ ns, cycles }: Rung): string {
    if (unit.value === 'cycles' && hasCycles(run.result)) return formatCycles(cycles);
    return formatTime(unit.value === 'human' ? (ns / shortest) * 1e9 : ns);
  }

  drawnFrom(() => rungs.map(({ id }) => id));
</script>

<Figure
  name="ladder"
  title={ladderTitle(run.result)}
  table={{
    columns: ['Operation', 'Time', 'Spread', 'Cycles'],
    rows: rungs.map((rung) => [
      rung.label,
      formatTime(rung.ns),
      `±${formatTime(rung.spread_ns)}`,
      hasCycles(run.result) ? formatNumber(rung.cycles) : '–'
    ])
  }}
>
  {#snippet controls()}
    <Segmented label="Unit" options={units} bind:value={unit.value} />
    <Slider label="Zoom in" text="{Math.round(magnification)}×" max={100} bind:value={zoom.value} />
  {/snippet}
  <Bars
    max={width}
    textWidth="6.25rem"
    rows={rungs.map((rung) => ({
      label: rung.label,
      text: (rung.ns > width * 1.001 ? '› ' : '') + say(rung),
      segments: [{ value: Math.min(rung.ns, width), tone: rung.tone }],
      emphasis: rung.id === HEADLINE
    }))}
  />
  {#snippet caption()}
    <RunSource {run} /> Slowed down, the shortest takes one second. The context switch includes the pipe
    calls that cause it.
  {/snippet}
</Figure>
