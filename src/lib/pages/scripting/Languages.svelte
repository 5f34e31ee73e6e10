<script lang="ts">
  import type { citedEntries } from '$lib/domain/cost/published.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import type { BarRow } from '$lib/charts/types.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import Cite from '$lib/figures/Cite.svelte';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf } from '$lib/ui/codec.ts';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import {
    LANGUAGES,
    languageTitle,
    measuredOperations,
    publishedOperations,
    type Operation
  } from './operations.ts';

  const {
    run: chosenRun,
    old
  }: { run: Run; old?: ReturnType<typeof citedEntries<'languages'>>[number] } = $props();
  const drawn = runWith(() => chosenRun, 'perl_getpid');
  const { run } = $derived(drawn);
  const wanted = control('languages.language', optionOf(LANGUAGES));

  const languages = $derived(
    LANGUAGES.filter(({ value }) => measuredOperations(run.result, value).length)
  );
  const language = $derived(
    languages.find(({ value }) => value === wanted.value) ?? languages[0] ?? LANGUAGES[0]
  );
  const today = $derived(measuredOperations(run.result, language.value));
  const then = $derived(publishedOperations(old?.operations_per_second ?? {}));
  const max = $derived(Math.max(...[...today, ...then].map(({ ns }) => ns)));

  const row = ({ label, ns, entersKernel }: Operation, hatched: boolean): BarRow => ({
    label,
    text: formatTime(ns),
    segments: [{ value: ns, tone: entersKernel ? 'crossing' : 'code', hatched }]
  });
  const say = (operations: Operation[], id: string): string => {
    const found = operations.find((operation) => operation.id === id);
    return found ? formatTime(found.ns) : '–';
  };
</script>

<Figure
  name="languages"
  title={languageTitle(language.label, today)}
  table={{
    columns: ['Operation', `${language.label} today`, `Perl in ${old?.source.year ?? 'the past'}`],
    rows: today.map(({ id, label }) => [label, say(today, id), say(then, id)])
  }}
>
  {#snippet controls()}
    <Segmented
      label="Language"
      options={languages}
      value={language.value}
      onchange={(value) => (wanted.value = value)}
    />
    <span><b data-tone="crossing">Enters the kernel</b>, or <b data-tone="code">does not</b></span>
  {/snippet}
  <div class="eras">
    {#if old}
      <div>
        <p>{old.language}, in {old.source.year}</p>
        <Bars {max} rows={then.map((operation) => row(operation, true))} textWidth="4rem" />
      </div>
    {/if}
    <div>
      <p>{language.label} {run.result.run[language.value] ?? ''}, today</p>
      <Bars {max} rows={today.map((operation) => row(operation, false))} textWidth="4rem" />
    </div>
  </div>
  {#snippet caption()}
    Time for one operation, with the interpreter’s own work: today’s on {cpuOf(run)}{old
      ? ', and the striped ones as published'
      : ''}.
  {/snippet}
  {#snippet sources()}
    <RunSource {run} />
    {#if old}<BasisTag basis="published" />
      <Cite source={old.source} />, on {old.system}. Its list had one element, and ours is empty.{/if}
  {/snippet}
</Figure>

<style>
  .eras {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 23rem), 1fr));
    gap: 1.25rem;
  }
  p {
    margin-bottom: 0.6rem;
    padding-bottom: 0.25rem;
    border-bottom: 1px solid var(--rule);
    font-weight: 650;
  }
</style>
