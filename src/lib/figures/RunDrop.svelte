<!-- Takes result files into the reader's own runs, and says what came of each. -->
<script lang="ts">
  import { takeFiles, type Taken } from '$lib/data/dropped-files.ts';
  import { problemText } from '$lib/domain/result/problem.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { counted } from '$lib/domain/text/units.ts';
  import DropZone from '$lib/ui/DropZone.svelte';

  interface Props {
    label?: string;
    compact?: boolean;
    onruns?: (runs: Run[]) => void;
  }
  const { label = 'Choose result files', compact, onruns }: Props = $props();

  /** How long a notice stays when it reports no problem. */
  const SHOWN_MS = 6000;

  let taken: Taken | null = $state.raw(null);

  async function take(files: File[]) {
    const read = (taken = await takeFiles(files));
    if (read.runs.length > 0) onruns?.(read.runs);
    if (read.lasting && read.refusals.length === 0)
      setTimeout(() => taken === read && (taken = null), SHOWN_MS);
  }
</script>

<DropZone onfiles={take} {label} {compact}>
  or drop them on this page. Nothing is sent anywhere.
  {#snippet outcome()}
    {#if taken}
      {const { runs, refusals, lasting } = $derived(taken)}
      {const disturbed = $derived(runs.filter(({ result }) => result.quality.disturbed))}
      <div class={['notice', refusals.length || disturbed.length ? 'bad' : 'good']}>
        <button type="button" class="text-button" onclick={() => (taken = null)}>Dismiss</button>
        {#if runs.length > 0}
          <p>
            Added {counted(runs.length, 'run')}, in this browser only.
            {#if !lasting}Its storage is full or turned off, so not all will outlast a reload.{/if}
          </p>
        {/if}
        {#each refusals as refusal (refusal)}
          <p role="alert">
            <b>{refusal.source} cannot be used.</b>
            {refusal.problems.slice(0, 3).map(problemText).join(' ')}
          </p>
        {/each}
        {#each disturbed as { id, source } (id)}
          <p><b>{source} was disturbed,</b> so its figures may read high.</p>
        {/each}
      </div>
    {/if}
  {/snippet}
</DropZone>

<style>
  button {
    float: right;
    margin-left: 1rem;
  }
  p {
    margin: 0 0 0.3rem;
  }
</style>
