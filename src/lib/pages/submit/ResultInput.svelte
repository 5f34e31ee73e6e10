<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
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
    id === justMeasured
      ? 'run just made'
      : `run of ${result.run.date.slice(0, 16).replace('T', ' ')}`;

  let ways: HTMLElement;

  /** The verdicts are just below, and a file may be dropped anywhere on the page. */
  async function take(files: File[]) {
    await tray.takeFiles(files);
    const { top } = ways.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) ways.scrollIntoView();
  }

  async function paste({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }) {
    const text = box.value;
    await tray.takeFiles(text.trim() ? [new File([text], 'Pasted text')] : []);
    if (tray.refusals.length === 0 && box.value === text) box.value = '';
  }
</script>

<div class="ways" bind:this={ways}>
  <DropZone onfiles={take} label="Choose result files">or drop them here</DropZone>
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
        onclick={() => tray.takeRuns([{ ...run, source: `The ${nameOf(run)}` }])}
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
