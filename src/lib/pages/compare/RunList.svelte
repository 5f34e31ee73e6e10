<script lang="ts">
  import type { Run } from '$lib/domain/result/schema.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import { runSubtitle, runTitle } from '$lib/figures/runs/run-title.ts';
  import { letter } from '$lib/domain/crowd/comparison.ts';
  import { runDate } from '$lib/domain/text/words.ts';
  import Letter from './Letter.svelte';

  const { runs, onchange }: { runs: Run[]; onchange: (ids: string[]) => void } = $props();

  const without = (id: string) => runs.map((run) => run.id).filter((other) => other !== id);
</script>

<ul class="small plain runs">
  {#each runs as run, index (run.id)}
    <li>
      <Letter {index} />
      <div>
        <a href={resultLink(run.id)}>{runTitle(run)}</a>
        {#if run.result.quality.disturbed}<b>disturbed</b>{/if}
        <small>
          {runSubtitle(run)}. {runDate(run.result.run.date)}
        </small>
      </div>
      <span class="actions screen-only">
        {#if index > 0}
          <button
            type="button"
            class="text-button"
            onclick={() => onchange([run.id, ...without(run.id)])}
          >
            Move {letter(index)} first
          </button>
        {/if}
        <button type="button" class="text-button" onclick={() => onchange(without(run.id))}>
          Remove {letter(index)}
        </button>
      </span>
    </li>
  {/each}
</ul>

<style>
  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 0 0.9rem;
    max-width: 25%;
    font-size: var(--text-xs);
  }
</style>
