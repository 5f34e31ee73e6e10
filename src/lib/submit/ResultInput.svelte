<script lang="ts">
  import { formatTime } from '$lib/analysis/units.ts';
  import { headlineOf } from '$lib/result/headline.ts';
  import type { Run } from '$lib/result/schema.ts';
  import DropZone from '$lib/ui/DropZone.svelte';
  import { tray } from './tray.svelte.ts';

  interface Props {
    /** Runs that this browser already has, the newest first. */
    ownRuns: Run[];
    justMeasured: string | undefined;
  }
  const { ownRuns, justMeasured }: Props = $props();

  const MOST_OFFERED = 3;
  const offered = $derived(
    ownRuns.filter(({ id }) => !tray.drafts.some(({ run }) => run.id === id)).slice(0, MOST_OFFERED)
  );

  const nameOf = ({ id, result }: Run) =>
    id === justMeasured
      ? 'run just made'
      : `run of ${result.run.date.slice(0, 16).replace('T', ' ')}`;

  async function paste({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }) {
    const text = box.value;
    await tray.takeFiles(text.trim() ? [new File([text], 'Pasted text')] : []);
    if (tray.refusals.length === 0 && box.value === text) box.value = '';
  }
</script>

<div class="ways">
  <DropZone onfiles={(files) => tray.takeFiles(files)} label="Choose result files">
    or drop them here
  </DropZone>
  <textarea
    aria-label="Or paste a result"
    placeholder="Or paste a result. Terminal text around it is fine."
    rows="3"
    spellcheck="false"
    oninput={paste}></textarea>
</div>

{#if offered.length > 0}
  <div class="controls">
    {#each offered as run (run.id)}
      <button
        type="button"
        class={['button', { primary: run.id === justMeasured }]}
        onclick={() => tray.takeRun(run, `The ${nameOf(run)}`)}
      >
        Use the {nameOf(run)} ({formatTime(headlineOf(run.result).ns)})
      </button>
    {/each}
  </div>
{/if}

<style>
  .ways {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 0.75rem;
  }
  textarea {
    resize: vertical;
  }
  textarea::placeholder {
    color: var(--muted);
  }
  .controls {
    margin-top: 0.75rem;
  }
</style>
