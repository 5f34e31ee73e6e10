<!-- Gives a figure the chosen run, or the default one with a note if the chosen lacks its probes. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { setFigureNote } from '$lib/charts/figure-note.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { getStandIn } from './default-run.ts';
  import { hasProbes, whyLacking, type View } from './view.ts';

  interface Props {
    view: View;
    needs: readonly string[];
    /** The figure's anchor, so that a link to it still lands here when it cannot be drawn. */
    anchor?: string;
    children: Snippet<[Run]>;
  }
  const { view, needs, anchor, children }: Props = $props();

  const standIn = getStandIn();
  const run = $derived([view.run, standIn()].find((each) => each && hasProbes(each, needs)));
  const reason = $derived(whyLacking(view.run, needs));

  setFigureNote(() => (run === view.run ? null : `${reason}, so this is the default machine.`));
</script>

{#if run}
  {@render children(run)}
{:else}
  <p class="notice" id={anchor}>
    {reason}, and the default machine has nothing to show in its place.
  </p>
{/if}
