<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import { takeFiles } from '$lib/data/dropped-files.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { runDate } from '$lib/domain/text/words.ts';
  import DropZone from '$lib/ui/DropZone.svelte';
  import { tray } from './tray.svelte.ts';

  const MOST_OFFERED = 3;
  const justMeasured = $derived(ownRuns.justMeasured?.id);
  const offered = $derived(
    ownRuns.all
      .filter(({ id }) => ownRuns.isPrivate(id) && !tray.drafts.some(({ run }) => run.id === id))
      .slice(-MOST_OFFERED)
      .reverse()
  );

  const nameOf = ({ id, result }: Run) =>
    id === justMeasured ? 'run just made' : `run of ${runDate(result.run.date)}`;

  let ways: HTMLElement;

  /** The answers are just below, and a file may be dropped anywhere on the page. */
  async function take(files: File[]) {
    await tray.take(await takeFiles(files));
    const { top } = ways.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) ways.scrollIntoView();
  }

  async function paste({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }) {
    const text = box.value;
    await tray.take(await takeFiles(text.trim() ? [new File([text], 'Pasted text')] : []));
    if (tray.refusals.length === 0 && box.value === text) box.value = '';
  }
</script>

<div class="ways" bind:this={ways}>
  <DropZone onfiles={take} label="Choose result files">or drop them here</DropZone>
  <!-- Whatever the box still holds was refused, so a paste replaces it. -->
  <textarea
    aria-label="Or paste a result"
    placeholder="Or paste a result. Terminal text around it is fine."
    rows="3"
    spellcheck="false"
    onpaste={({ currentTarget }) => currentTarget.select()}
    oninput={paste}></textarea>
</div>

{#if offered.length > 0}
  <div class="controls">
    {#each offered as run (run.id)}
      <button
        type="button"
        class={['button', { primary: run.id === justMeasured }]}
        onclick={() => tray.takeKept(run, `The ${nameOf(run)}`)}
      >
        Use the {nameOf(run)} ({formatTime(headlineOf(run.result).ns)}{run.result.quality.disturbed
          ? ', disturbed'
          : ''})
      </button>
    {/each}
  </div>
{/if}

<style>
  .ways {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 0.75rem;
    scroll-margin-top: 6rem;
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
