<script lang="ts" module>
  export const SLOWEST = 1e3;
  export const FASTEST = 1e8;
</script>

<script lang="ts">
  import { formatShare } from '$lib/domain/text/units.ts';
  import { linearAxis, logAxis } from '$lib/charts/axes.ts';
  import Plot from '$lib/charts/Plot.svelte';
  import type { PlotMark, Series } from '$lib/charts/types.ts';
  import { coreShare, rateAt, roughly, RULES_OF_THUMB } from '$lib/domain/cost/rate.ts';

  interface Props {
    ns: number;
    rate: number;
    batch: number;
    onpick: (rate: number) => void;
  }
  const { ns, rate, batch, onpick }: Props = $props();

  const STEPS = 60;
  const shortRate = (rate: number) => (rate < 1e6 ? `${rate / 1e3}k` : `${rate / 1e6}M`);
  const x = logAxis(SLOWEST, FASTEST, { format: shortRate, label: 'calls a second' });
  const y = linearAxis(1, {
    format: formatShare,
    ticks: [0, 0.25, 0.5, 0.75, 1],
    label: 'share of one core'
  });

  const point = (calls: number, each: number) => ({
    x: calls,
    y: Math.min(1, coreShare(calls, each))
  });

  /** Up to the rate that fills a core. */
  function curve(each: number) {
    const end = x.at(rateAt(1, each));
    return Array.from({ length: STEPS + 1 }, (_, step) =>
      point(x.valueAt((end * step) / STEPS), each)
    );
  }

  const ways = $derived<(Omit<Series, 'points'> & { each: number })[]>([
    { name: 'one at a time', each: ns, tone: 'crossing' },
    ...(batch > 1
      ? [{ name: 'batched', each: ns / batch, tone: 'code', stroke: 'dashed' } as const]
      : [])
  ]);
  const thresholds = $derived(
    RULES_OF_THUMB.map(({ name, share }): PlotMark => {
      const calls = rateAt(share, ns);
      return { at: point(calls, ns), tone: 'ink', text: `${name}: ${shortRate(roughly(calls))}` };
    })
  );
</script>

<Plot
  {x}
  {y}
  {onpick}
  label="The share of a core that null calls take, against calls a second, one at a time and in batches."
  rule={rate}
  lines={ways.map((way) => ({ ...way, points: curve(way.each) }))}
  marks={[
    ...thresholds,
    ...ways.map(({ each, tone }): PlotMark => ({ at: point(rate, each), tone, dot: 'large' }))
  ]}
/>
