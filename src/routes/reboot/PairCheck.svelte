<!-- Takes two result files, one at a time or together, and draws them or says why they don't pair. -->
<script lang="ts">
  import { findPairs, whyNotPaired } from '$lib/analysis/pairs.ts';
  import { keepPrivateRuns } from '$lib/data/private-runs.ts';
  import MitigationsFigure from '$lib/figures/mitigations/MitigationsFigure.svelte';
  import { MAX_INPUT_BYTES } from '$lib/result/limits.ts';
  import { problemText } from '$lib/result/problem.ts';
  import type { Run } from '$lib/result/schema.ts';
  import DropZone from '$lib/ui/DropZone.svelte';

  let runs: Run[] = $state.raw([]);
  let refusals: string[] = $state([]);

  const pair = $derived(findPairs(runs)[0]);
  const reasons = $derived.by(() => {
    const [a, b] = runs.slice(-2);
    return a && b && !pair ? whyNotPaired(a.result, b.result) : [];
  });

  async function take(files: File[]): Promise<void> {
    const { readResult } = await import('$lib/result/read.ts');
    const taken: Run[] = [];
    refusals = [];
    for (const file of files) {
      const bytes = await file
        .slice(0, MAX_INPUT_BYTES + 1)
        .arrayBuffer()
        .catch(() => null);
      const reading = bytes && readResult(new Uint8Array(bytes));
      if (reading?.ok) taken.push(reading.run);
      else refusals.push(`${file.name}: ${reading?.problems.map(problemText)[0] ?? 'not a file.'}`);
    }
    const kept = pair && taken.length ? [] : runs;
    runs = [...new Map([...kept, ...taken].map((run) => [run.id, run])).values()];
    // So that the figure's links to the two runs lead somewhere.
    if (pair) keepPrivateRuns([pair.on, pair.off]);
  }
</script>

<DropZone label="Choose both files" onfiles={take}>
  or drop them here. They stay in this browser.
</DropZone>
<div role="status">
  {#each refusals as refusal, index (index)}<p class="notice bad">{refusal}</p>{/each}
  {#if pair}
    <p class="notice good">These runs are a pair.</p>
  {:else if reasons.length}
    <div class="notice bad">
      <b>{runs.length > 2 ? 'The last two' : 'These'} runs do not pair.</b>
      <ul>
        {#each reasons as reason (reason)}<li>{reason}</li>{/each}
      </ul>
    </div>
  {:else if runs.length === 1}
    <p class="notice">That is one run. Now add the other.</p>
  {/if}
</div>
{#if pair}<MitigationsFigure run={pair.on} {pair} />{/if}

<style>
  ul {
    margin-top: 0.3rem;
    padding-left: 1.2rem;
  }
</style>
