<script lang="ts">
  import { describeMachine } from '$lib/domain/machine/machine.ts';
  import { formatCount, formatNumber, formatTime, roughly } from '$lib/domain/text/units.ts';
  import Readouts from '$lib/charts/Readouts.svelte';
  import { dataAddress } from '$lib/data/client.ts';
  import { resultFile } from '$lib/data/files.ts';
  import { isShared } from '$lib/data/own-runs.svelte.ts';
  import Avoidable from '$lib/figures/breakdown/Avoidable.svelte';
  import BreakdownFigure from '$lib/figures/breakdown/BreakdownFigure.svelte';
  import CopyCurveFigure from '$lib/figures/copy/CopyCurveFigure.svelte';
  import FetchOtherHalf from '$lib/figures/FetchOtherHalf.svelte';
  import { machineLabel } from '$lib/figures/machine-label.ts';
  import MitigationsFigure from '$lib/figures/mitigations/MitigationsFigure.svelte';
  import MitigationStrings from './MitigationStrings.svelte';
  import TogglesFigure from './TogglesFigure.svelte';
  import { linkFiguresTo, linkRemark } from '$lib/figures/chosen/sharing.ts';
  import { hasCycles } from '$lib/domain/result/cycles.ts';
  import { margin } from '$lib/domain/cost/interval.ts';
  import { HEADLINE, headlineOf } from '$lib/domain/result/headline.ts';
  import { resultText } from '$lib/domain/result/write.ts';
  import { link } from '$lib/ui/links.ts';
  import { explainerLink } from '$lib/data/run-links.ts';
  import Later from '$lib/ui/Later.svelte';
  import Page from '$lib/ui/Page.svelte';
  import { saveFile } from '$lib/ui/save-file.ts';
  import { disturbances, machineFacts, qualityFacts } from '$lib/domain/crowd/facts.ts';
  import { machineKey } from '$lib/domain/machine/machine-key.ts';
  import { DOUBTS } from '$lib/domain/crowd/summary.ts';
  import { compareLink, galleryLink } from '$lib/figures/runs/links.ts';
  import { runSubtitle, runTitle } from '$lib/figures/runs/run-title.ts';
  import StandingFigure from '$lib/figures/standing/StandingFigure.svelte';
  import type { RunInContext } from './context.ts';
  import FactList from './FactList.svelte';
  import Fold from './Fold.svelte';
  import ProbeTables from './ProbeTables.svelte';
  import { sweepFamilies } from './sweep-families.ts';
  import SweepsFigure from './SweepsFigure.svelte';

  const { run, isPublic, pair, unfetched, entries, findCauses }: RunInContext = $props();

  const { id, result } = $derived(run);
  const { ns, cycles } = $derived(headlineOf(result));
  const within = $derived(margin(result, HEADLINE));
  const bar = (format: typeof formatTime) => (within ? ` (±\u00a0${format(roughly(within))})` : '');
  const clock = $derived(
    hasCycles(result)
      ? `, at ${result.quality.clock_ghz.toFixed(1)}\u00a0GHz`
      : `${bar(formatTime)}, at this run’s clock speed`
  );
  const causes = $derived(findCauses());
  const label = $derived(machineLabel(describeMachine(result.machine)));
  /** Only the submit form gives a run a public name. */
  const unnamed = $derived({
    ...result,
    submission: result.submission && { ...result.submission, name: null }
  });
  const doubt = $derived(entries.find((entry) => entry.id === id)?.doubt);
  const machine = $derived(machineKey(result));
  const hasOthers = $derived(entries.some((entry) => entry.machine === machine && entry.id !== id));
  const remark = $derived(linkRemark([run]));

  linkFiguresTo(() => ({ name: 'id', runs: [run], pair }));
</script>

<Page title={runTitle(run)} description="A system call costs {formatTime(ns)} on {label}.">
  {#snippet lead()}{runSubtitle(run)}. Measured on {result.run.date.slice(0, 10)}.{/snippet}

  {#if result.submission?.note}<blockquote>{result.submission.note}</blockquote>{/if}
  <div class="numbers">
    <Readouts
      items={[
        {
          value: formatTime(ns),
          label: `a system call${clock}`,
          tone: 'crossing'
        },
        ...(hasCycles(result)
          ? [
              {
                value: formatNumber(cycles),
                label: `cycles${bar(formatNumber)}, the figure to compare`
              }
            ]
          : []),
        { value: formatCount(1e9 / ns), label: 'a second would fill a core' }
      ]}
    />
  </div>
  <p class="controls screen-only">
    <a class="button primary" href={explainerLink(id)}>Read the explainer with this run</a>
    <a class="button" href={compareLink([id])}>Compare</a>
    {#if hasOthers}
      <a class="button" href={galleryLink({ q: result.machine.id, disturbed: true }, 'explore')}>
        Its other runs
      </a>
    {/if}
    {#if isPublic}
      <a class="button" href={dataAddress(resultFile(id))} rel="external">Raw file</a>
    {:else if !isShared(id)}
      <button
        type="button"
        class="button"
        onclick={() => saveFile(`${id}.json`, 'application/json', resultText(unnamed))}
      >
        Raw file
      </button>
    {/if}
  </p>
  {#if remark}
    <p class="notice">{remark}</p>
  {:else if !isPublic}
    <p class="notice">
      This run is not in the gallery: only you can see it, and this page’s link works only here.
      <a href="{link('/submit/')}#bring&run={run.id}">Submit it</a>, or share one figure by its #.
    </p>
  {/if}
  {#if result.quality.disturbed}
    <p class="notice bad">
      This run was disturbed ({disturbances(result)}). Its figures may read high, and it stays out
      of the gallery’s statistics.
    </p>
  {:else if doubt}
    <p class="notice">This run {DOUBTS[doubt]}, so it stays out of the gallery’s statistics.</p>
  {/if}

  <BreakdownFigure runs={[run]} {causes}><Avoidable {run} {causes} /></BreakdownFigure>
  <StandingFigure {run} {entries} />
  <Later><CopyCurveFigure {run} {causes} {pair} /></Later>
  {#if unfetched}<FetchOtherHalf half={unfetched} />{/if}
  {#if pair}<MitigationsFigure {run} {causes} {pair} />{/if}

  <h2>In detail</h2>
  <Fold title="Every probe"><ProbeTables {result} /></Fold>
  {#if sweepFamilies(result).length > 0}
    <Fold title="Cost against size" figure="sweeps"><SweepsFigure {run} /></Fold>
  {/if}
  {#if Object.keys(result.toggles).length > 1}
    <Fold title="What a process can turn on" figure="toggles"><TogglesFigure {run} /></Fold>
  {/if}
  <Fold title="The machine"><FactList facts={machineFacts(result)} /></Fold>
  <Fold title="What its kernel reports"><MitigationStrings machine={result.machine} /></Fold>
  <Fold title="Quality of the run">
    <FactList facts={{ ...qualityFacts(result), 'Result id': isShared(id) ? null : id }} />
  </Fold>
</Page>

<style>
  .numbers {
    max-width: 34rem;
    margin: -0.75rem 0 1.5rem;
  }
  blockquote {
    max-width: var(--column);
    margin: -0.5rem 0 1.75rem;
    padding-left: 0.9rem;
    border-left: 2px solid var(--rule);
    font-family: var(--serif);
  }
</style>
