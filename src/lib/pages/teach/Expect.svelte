<!-- What an exercise should show, with one measured machine's figures for scale. -->
<script lang="ts">
  import { probeLabel } from '$lib/domain/result/probes.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { ProbeId } from '$lib/domain/result/probe-catalogue.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import type { Snippet } from 'svelte';

  interface Props {
    run?: Run | null;
    probes?: ProbeId[];
    children: Snippet;
  }
  const { run, probes = [], children }: Props = $props();

  const figures = $derived(
    probes.flatMap((id) => {
      const timing = run?.result.probes[id];
      return timing ? `${probeLabel(id)}: ${formatTime(timing.ns)}` : [];
    })
  );
</script>

<div class="expect">
  <p><b>What to expect.</b> {@render children()}</p>
  {#if run && figures.length}
    <p class="small muted">For scale, {figures.join('; ')}. <RunSource {run} /></p>
  {/if}
</div>

<style>
  .expect {
    margin-block: 1rem;
    padding-left: 1rem;
    border-left: 3px solid var(--rule);
    font: var(--text-s) / 1.5 var(--sans);
    break-inside: avoid;
  }
  p {
    margin: 0.4rem 0;
  }
</style>
