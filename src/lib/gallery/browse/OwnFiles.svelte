<script lang="ts">
  import { forgetPrivateRuns, privateRun } from '$lib/data/private-runs.ts';
  import { formatTime } from '$lib/analysis/units.ts';
  import { headlineOf } from '$lib/result/headline.ts';
  import type { Run } from '$lib/result/schema.ts';
  import { link, resultLink } from '$lib/ui/links.ts';
  import { compareLink } from '../links.ts';
  import PrivateDrop from '../PrivateDrop.svelte';
  import { runTitle } from '../runs/run-title.ts';
  import { MOST_COMPARED } from './state.ts';

  const { runs }: { runs: Run[] } = $props();

  const ids = $derived(runs.map(({ id }) => id));
</script>

<section class="screen-only" aria-labelledby="files">
  <h2 id="files">Your own runs</h2>
  <p>
    A class’s laptops, or one server before and after an upgrade: result files join the chart and
    the table for you alone. To add one for everyone, <a href={link('/submit/')}>submit it</a>.
  </p>
  <PrivateDrop />
  {#if runs.length > 0}
    <ul class="small">
      {#each runs as run (run.id)}
        <li>
          <a href={resultLink(run.id)}>{runTitle(run)}</a>
          <span class="muted">{formatTime(headlineOf(run.result).ns)}</span>
          {#if privateRun(run.id)}
            <button
              type="button"
              class="text-button"
              aria-label="Forget {runTitle(run)}"
              onclick={() => forgetPrivateRuns([run.id])}
            >
              Forget
            </button>
          {:else}
            <span class="muted">just measured</span>
          {/if}
        </li>
      {/each}
    </ul>
    {#if runs.length > 1}
      <div class="controls">
        <a class="button" href={compareLink(ids.slice(-MOST_COMPARED))}>
          Compare {runs.length > MOST_COMPARED ? `the latest ${MOST_COMPARED}` : 'them'}
        </a>
        <button type="button" class="button" onclick={() => forgetPrivateRuns(ids)}>
          Forget all
        </button>
      </div>
    {/if}
  {/if}
</section>

<style>
  p {
    max-width: var(--column);
  }
  ul {
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    align-items: baseline;
    gap: 0.9rem;
    padding-block: 0.3rem;
    border-bottom: 1px solid var(--rule);
  }
  li a {
    margin-right: auto;
    overflow-wrap: anywhere;
  }
</style>
