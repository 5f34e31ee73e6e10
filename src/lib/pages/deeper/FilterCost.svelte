<script lang="ts">
  import { toggleMargin } from '$lib/domain/cost/interval.ts';
  import { NOISY_TOGGLES, toggles } from '$lib/domain/cost/toggles.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';

  const { run }: { run: Run } = $props();

  const ns = $derived(headlineOf(run.result).ns);
  const shown = $derived(
    toggles(run.result).filter(({ name }) => /^(control|seccomp_)/.test(name))
  );
  const running = $derived(shown.find(({ name }) => name === 'seccomp_arguments'));
  const title = $derived.by(() => {
    if (!running) return 'This run could not add a filter';
    const added = running.ns > 0 ? formatTime(running.ns) : 'nothing measurable';
    return `A filter that has to run adds ${added} to a call of ${formatTime(ns)}`;
  });
  const table = $derived({
    columns: ['Setting', 'Added', 'The next run, 19 times in 20'],
    rows: shown.map(({ label, measuredNs, errorNs }) => [
      label,
      formatTime(measuredNs),
      `±${formatTime(toggleMargin(measuredNs, errorNs))}`
    ])
  });
</script>

<Figure name="filter-cost" {title} {table}>
  <Bars
    rows={shown.map(({ label, meaning, ns: added }) => ({
      label,
      note: meaning,
      text: `${added < 0 ? '' : '+'}${formatTime(added)}`,
      segments: [
        { value: ns, tone: 'crossing' },
        { value: added, tone: 'mitigation' }
      ]
    }))}
  />
  {#snippet caption()}
    <RunSource {run} basis="derived" /> Each setting against an unchanged process. A difference inside
    the noise is drawn as zero.
    {#if shown.some(({ noisy }) => noisy)}<b>{NOISY_TOGGLES}</b>{/if}
  {/snippet}
</Figure>
