<script lang="ts">
  import { machineKey } from '$lib/analysis/pairs.ts';
  import type { Summary } from '$lib/analysis/summary.ts';
  import { fetchRun } from '$lib/data/client.ts';
  import BreakdownFigure from '$lib/figures/BreakdownFigure.svelte';
  import CopyCurveFigure from '$lib/figures/CopyCurveFigure.svelte';
  import Standing from '$lib/gallery/standing/Standing.svelte';
  import type { Run } from '$lib/result/schema.ts';
  import PairVerdict from './PairVerdict.svelte';
  import { partnerOf } from './partner.ts';

  interface Props {
    run: Run;
    /** The visitor's other runs. */
    others: Run[];
    index: Summary[];
  }
  const { run, others, index }: Props = $props();

  const MOST_FETCHED = 12;

  let published: Run[] = $state.raw([]);
  $effect(() => {
    const key = machineKey(run.result);
    const fetched = index
      .filter(({ id, machine }) => machine === key && id !== run.id)
      .sort((a, b) => b.date.localeCompare(a.date))
      .slice(0, MOST_FETCHED)
      .map(({ id }) => fetchRun(id).catch(() => null));
    let wanted = true;
    Promise.all(fetched).then(
      (runs) => wanted && (published = runs.filter((each) => each !== null))
    );
    return () => (wanted = false);
  });

  const pairing = $derived(partnerOf(run, [...others, ...published]));
  const off = $derived(
    pairing && 'pair' in pairing && pairing.pair.on.id === run.id ? pairing.pair.off : undefined
  );
</script>

<PairVerdict {pairing} />
<Standing {run} />
<BreakdownFigure {run} {off} />
<CopyCurveFigure {run} />
