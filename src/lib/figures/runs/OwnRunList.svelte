<!-- The runs that this browser keeps, each with a way to forget it. -->
<script lang="ts">
  import { describeMachine } from '$lib/domain/machine/machine.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import { settingPhrase } from '$lib/domain/crowd/listing/dimensions.ts';
  import { runDate } from '$lib/domain/text/words.ts';
  import { runTitle } from './run-title.ts';

  const { forget = (ids) => ownRuns.forget(ids) }: { forget?: (ids: string[]) => void } = $props();
</script>

{#if ownRuns.all.length > 0}
  <ul class="small plain runs" aria-label="Runs in this browser">
    {#each ownRuns.all as run (run.id)}
      {const { kernel, mitigations } = $derived(describeMachine(run.result.machine))}
      <li>
        <div>
          <a href={resultLink(run.id)}>{runTitle(run)}</a>
          {#if run.result.quality.disturbed}<b>disturbed</b>{/if}
          <small>
            {runDate(run.result.run.date)}, kernel {kernel ?? 'unknown'},
            {settingPhrase(mitigations)}
          </small>
        </div>
        {formatTime(headlineOf(run.result).ns)}
        {#if run.id === ownRuns.justMeasured?.id}
          <span class="muted">just measured</span>
        {:else}
          <button
            type="button"
            class="text-button"
            aria-label="Forget {runTitle(run)}"
            onclick={() => forget([run.id])}
          >
            Forget
          </button>
        {/if}
      </li>
    {/each}
  </ul>
{/if}
