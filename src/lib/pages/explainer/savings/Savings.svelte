<!-- A stopwatch for each job: one turn is its time with a call each. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import Figure from '$lib/charts/Figure.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { runWith } from '$lib/figures/chosen/run-with.svelte.ts';
  import { cpuOf } from '$lib/figures/cpu-of.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import { gainText, savingsOf, savingsTitle } from './savings.ts';

  const { run: chosen }: { run: Run } = $props();
  const drawn = runWith(() => chosen, 'clock_gettime_trap');

  const savings = $derived(savingsOf(drawn.run.result));
  // The wedge is the dashed stroke of a circle of radius 1, thick enough to reach the centre.
  const arc = scaleLinear([0, 1], [0, 2 * Math.PI]).clamp(true);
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
  <ul class="plain">
    {#each savings as { job, how, beforeNs, afterNs, gain } (job)}
      <li>
        <svg viewBox="-2.3 -2.8 4.6 5.1" aria-hidden="true">
          <path d="M0 -2.15V-2.65M-0.4 -2.65H0.4" />
          <circle class="face" r="2.15" />
          <circle
            class="wedge"
            r="1"
            stroke-dasharray="{arc(1 / gain)} 7"
            transform="rotate(-90)"
          />
        </svg>
        <b class="gain">{gainText(gain)}</b>
        <span>{formatTime(beforeNs)} → <b data-tone="code">{formatTime(afterNs)}</b></span>
        <span class="job">{job} <small>{how}</small></span>
      </li>
    {/each}
  </ul>
  {#snippet caption()}
    A full turn is one job on {cpuOf(drawn.run)} with a call each, and
    <b data-tone="code">the wedge</b> is what is left with fewer calls.
  {/snippet}
  {#snippet sources()}<RunSource run={drawn.run} />{/snippet}
</Figure>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(11rem, 45%), 1fr));
    gap: 1rem 0.75rem;
  }
  li {
    display: grid;
    align-content: start;
    justify-items: center;
    line-height: 1.2;
    text-align: center;
  }
  svg {
    width: clamp(2.75rem, 8vw, 4.5rem);
    margin-bottom: 0.3rem;
    fill: none;
    stroke: var(--muted);
    stroke-width: 0.14;
  }
  .face {
    fill: var(--sunken);
  }
  .wedge {
    stroke: var(--code);
    stroke-width: 2;
  }
  .gain {
    font-size: var(--text-l);
  }
  .job {
    display: grid;
    margin-top: 0.35rem;
  }
</style>
