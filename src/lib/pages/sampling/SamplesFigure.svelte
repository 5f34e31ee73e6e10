<!-- A real profile of the headline loop: where its samples fell due, and where they are reported. -->
<script lang="ts">
  import {
    EVENT_NAMES,
    SAMPLED_STAGES,
    sampledHooks,
    sampledShares,
    stageShare
  } from '$lib/domain/cost/sampled.ts';
  import { listed } from '$lib/domain/text/words.ts';
  import { formatNumber, formatShare } from '$lib/domain/text/units.ts';
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import Readouts from '$lib/charts/Readouts.svelte';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf } from '$lib/ui/codec.ts';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import {
    asReported,
    COLUMNS,
    layOut,
    PILE_HEIGHT,
    placeName,
    profileTitle,
    STAGES
  } from './profile.ts';

  const { run: chosenRun }: { run: Run } = $props();
  const drawn = runWith(() => chosenRun, 'sampled');
  const { run } = $derived(drawn);

  const VIEWS = [
    { value: 'reported', label: 'As reported' },
    { value: 'spent', label: 'As spent' }
  ] as const;

  const view = control('profiler.view', optionOf(VIEWS));

  const { sampled } = $derived(run.result);
  const shares = $derived(sampledShares(run.result));
  const { dots, piles } = $derived(layOut(shares));
  const reported = $derived(view.value === 'reported');
  const shown = $derived(reported ? asReported(shares) : shares);
  const rows = $derived(piles.length > 0 ? PILE_HEIGHT : 2);
  const hooks = $derived(
    sampledHooks(run.result).map(({ hook, share }) => `${hook} (${formatShare(share)})`)
  );
  const across = (columns: number) => percent(percentOf(COLUMNS)(columns));
</script>

{#if sampled}
  <Figure
    name="profiler"
    title={profileTitle(shares)}
    table={{
      columns: ['Reported in', 'Share', 'Spent in'],
      rows: shares.map((each) => [
        placeName(each),
        formatShare(each.share),
        STAGES[each.stage].label
      ])
    }}
  >
    {#snippet controls()}
      {#if piles.length > 0}<Segmented label="View" options={VIEWS} bind:value={view.value} />{/if}
    {/snippet}
    <div role="img" aria-label="The samples along one call, from kernel entry to your code">
      <div class="samples" style:aspect-ratio={COLUMNS / rows}>
        {#each dots as dot, index (index)}
          {const { column, row, tone } = $derived(reported ? dot.reported : dot.due)}
          <i
            data-tone={tone}
            style:left={across(column)}
            style:bottom={percent(percentOf(rows)(row))}
          ></i>
        {/each}
        {#each reported ? piles : [] as { from, to, width, late } (from)}
          <span
            class="pile"
            style:right={across(COLUMNS - to + width)}
            style:width={across(to - width - from)}
          >
            <b>{formatShare(late.share)}</b> <span class="wide">on {placeName(late)}</span>
            <span class="narrow">seen late</span>
          </span>
        {/each}
      </div>
      <div class="stretches">
        {#each piles as { from, to, late } (from)}
          <span data-tone="crossing" style:left={across(from)} style:width={across(to - from)}>
            {STAGES[late.stage].label}<span class="wide">: interrupts off</span>
          </span>
        {/each}
      </div>
    </div>
    <Readouts
      items={SAMPLED_STAGES.map((stage) => ({
        ...STAGES[stage],
        value: formatShare(stageShare(shown, stage))
      }))}
    />
    {#snippet caption()}
      Each dot is a hundredth of a loop of null calls on {cpuOf(run)}, laid along one call.
    {/snippet}
    {#snippet sources()}
      <RunSource {run} basis="sampled" />
      {formatNumber(sampled.samples)} samples of {EVENT_NAMES[sampled.event]}.
      {#if hooks.length > 0}Also running inside the call: {listed(hooks)}.{/if}
    {/snippet}
  </Figure>
{:else}
  <Figure name="profiler" title="This run has no samples" />
{/if}

<style>
  .samples,
  .stretches {
    position: relative;
  }
  i {
    position: absolute;
    width: 1.7%;
    aspect-ratio: 1;
    border-radius: 50%;
    background: var(--tone);
    transition: 0.7s ease-in-out;
  }
  .pile {
    position: absolute;
    bottom: 0;
    padding-right: 0.4rem;
    font-size: var(--text-xs);
    line-height: 1.15;
    text-align: right;
    overflow-wrap: anywhere;
  }
  b {
    display: block;
    font-size: var(--text-s);
  }
  .stretches {
    height: 1.5rem;
    margin-top: 0.35rem;
  }
  .stretches > span {
    position: absolute;
    padding-top: 0.15rem;
    border-top: 2px solid var(--tone);
    color: var(--tone-text);
    font-size: var(--text-xs);
    text-align: center;
    white-space: nowrap;
  }
  @media (width >= 46rem) {
    .narrow {
      display: none;
    }
  }
  @media (width < 46rem) {
    .wide {
      display: none;
    }
  }
</style>
