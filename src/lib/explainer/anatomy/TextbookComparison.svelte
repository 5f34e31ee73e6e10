<script lang="ts">
  import { publishedEntries } from '$lib/analysis/published.ts';
  import { formatCycles } from '$lib/analysis/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import type { BarRow } from '$lib/charts/types.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import Cite from '$lib/figures/Cite.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { PublishedSource } from '$lib/result/published-schema.ts';
  import type { Run } from '$lib/result/schema.ts';
  import Slider from '$lib/ui/Slider.svelte';
  import { callRows, workTitle } from './textbook-comparison.ts';

  const { run, published }: { run: Run; published: PublishedSource[] } = $props();

  /** Counted from one; zero shows them all. */
  let chosen = $state(0);

  const model = $derived(
    publishedEntries(published, 'models').find(({ unit }) => unit === 'cycles')
  );
  const stages = $derived(model?.stages ?? []);
  const stage = $derived(stages[chosen - 1]);
  const measured = $derived(callRows(run.result));
  const textbook: BarRow = $derived({
    label: 'the textbook null call',
    note: 'illustrative',
    text: formatCycles(stages.reduce((sum, { value }) => sum + value, 0)),
    segments: stages.map((each) => ({
      value: each.value,
      tone: each.concept,
      hatched: each !== stage,
      dimmed: Boolean(stage) && each !== stage
    }))
  });
</script>

<Figure
  name="textbook"
  title={workTitle(run.result)}
  table={{
    columns: ['Call or stage', 'Cycles', 'Basis'],
    rows: [
      ...measured.map(({ label, text }) => [label, text, 'measured']),
      ...stages.map(({ name, value }) => [`textbook: ${name}`, formatCycles(value), 'illustrative'])
    ]
  }}
>
  <Bars rows={model ? [...measured, textbook] : measured} textWidth="6rem" />
  {#if model}
    <div>
      <Slider
        label="Textbook stage:"
        text={stage ? `${stage.name}, ${formatCycles(stage.value)}` : `all ${stages.length}`}
        max={stages.length}
        bind:value={chosen}
      />
    </div>
  {/if}
  {#snippet caption()}
    <RunSource {run} basis={['measured', 'derived']} /> Whatever a call takes beyond the null call is
    drawn as <b data-tone="kernel">the kernel’s work</b>.
    {#if model}
      <BasisTag basis="illustrative" /> The model, from <Cite source={model.source} />, is a generic
      machine of about 2018.
    {/if}
  {/snippet}
</Figure>

<style>
  div {
    margin-top: 1rem;
  }
</style>
