<!-- Under the bar, on its scale: the cycles that have a name, and those that have none. -->
<script lang="ts">
  import { conceptOf, type Part } from '$lib/domain/cost/breakdown.ts';
  import { namedShares, partSteps, type Evidence } from '$lib/domain/cost/breakdown-steps.ts';
  import { listed } from '$lib/domain/text/lists.ts';
  import { formatShare } from '$lib/domain/text/units.ts';
  import Stack from '$lib/charts/Stack.svelte';
  import type { Segment } from '$lib/charts/types.ts';
  import type { Result } from '$lib/domain/result/schema.ts';

  interface Props {
    parts: Part[];
    result: Result;
    evidence: Evidence;
    /** The cycles that fill the width. */
    max: number;
  }
  const { parts, result, evidence, max }: Props = $props();

  const segments = $derived(
    parts.flatMap((part): Segment[] => {
      const { steps, restCycles } = partSteps(part, result, evidence);
      const named = steps.map(({ cost, counted, kind }): Segment => ({
        value: counted ? (cost?.cycles ?? 0) : 0,
        tone: kind === 'mitigation' ? 'mitigation' : conceptOf(part)
      }));
      return [...named, { value: restCycles, tone: 'neutral', hatched: true }];
    })
  );
  const shares = $derived(namedShares(parts, result, evidence));
</script>

{#if shares.length}
  <div>
    <Stack height="0.7rem" {max} {segments} />
    <p>
      Named so far: {listed(shares.map(({ basis, share }) => `${formatShare(share)} ${basis}`))}.
      The hatched rest is measured, but belongs to no one step that we can time.
    </p>
  </div>
{/if}

<style>
  div {
    margin-top: 3px;
  }
  p {
    margin: 0.3rem 0 0;
    color: var(--muted);
    font-size: var(--text-xs);
  }
</style>
