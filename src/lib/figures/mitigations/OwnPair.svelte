<script lang="ts">
  import type { Pair } from '$lib/domain/crowd/pairs.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import type { BarRow } from '$lib/charts/types.ts';
  import { pairPrice } from './findings.ts';
  import PairDisclosure from './PairDisclosure.svelte';
  import { measuredRow } from './ratio-rows.ts';

  const { pair }: { pair: Pair } = $props();

  const { on, off, switched, obtained } = $derived(measuredRow(pair));
  const price = $derived(Math.max(0, pairPrice(pair.on.result, pair.off.result).ns));
  const rows: BarRow[] = $derived([
    {
      label: 'Off',
      note: `${switched}, ${obtained}`,
      text: formatTime(off),
      segments: [{ value: off, tone: 'crossing' }]
    },
    {
      label: 'On',
      note: price ? `${formatTime(price)} of it is mitigations` : undefined,
      text: formatTime(on),
      emphasis: true,
      segments: [
        { value: on - price, tone: 'crossing' },
        { value: price, tone: 'mitigation' }
      ]
    }
  ]);
</script>

<div>
  <Bars {rows} />
  <PairDisclosure isOwn {pair} />
</div>
