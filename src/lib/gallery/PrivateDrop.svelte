<!-- Takes result files, dropped here or anywhere on the page, and keeps them in this browser. -->
<script lang="ts">
  import { keepPrivateRuns } from '$lib/data/private-runs.ts';
  import type { Run } from '$lib/result/schema.ts';
  import DropZone from '$lib/ui/DropZone.svelte';
  import { readDropped } from '$lib/data/dropped-files.ts';
  import { counted } from './words.ts';

  const { onruns }: { onruns?: (runs: Run[]) => void } = $props();

  let refusals: string[] = $state([]);
  let outcome = $state('');
  let element: HTMLElement;

  async function take(files: File[]) {
    const read = await readDropped(files);
    const runs = read.runs.filter(
      ({ id }, index) => read.runs.findIndex((run) => run.id === id) === index
    );
    const kept = keepPrivateRuns(runs);
    refusals = read.refusals;
    outcome =
      runs.length === 0 ? '' : `Added ${counted(runs.length, 'run')}, in this browser only.`;
    if (!kept) outcome += ' Its storage is full or turned off, so not all will outlast a reload.';
    if (refusals.length > 0) element.scrollIntoView({ block: 'center' });
    if (runs.length > 0) onruns?.(runs);
  }

  function dropAnywhere(event: DragEvent) {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') take([...event.dataTransfer.files]);
  }
</script>

<svelte:window ondragover={dropAnywhere} ondrop={dropAnywhere} />

<div bind:this={element}>
  <DropZone onfiles={take} label="Choose result files">
    or drop them on this page. Nothing is sent anywhere.
  </DropZone>
  <div role="status">
    {#if outcome}<p class="notice good">{outcome}</p>{/if}
    {#each refusals as refusal, index (index)}<p class="notice bad">{refusal}</p>{/each}
  </div>
</div>
