<!-- The frame of a page that follows the reader's choice of run. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Overview } from '$lib/domain/crowd/overview.ts';
  import { link } from '$lib/ui/links.ts';
  import RunDrop from '../RunDrop.svelte';
  import { Choice, setChoice } from './choice.svelte.ts';
  import MachineBar from './MachineBar.svelte';
  import MachineNotices from './MachineNotices.svelte';
  import type { View } from './view.ts';

  interface Props {
    overview: Overview;
    /** What is shown above the bar that offers the choice. */
    opening?: Snippet<[View]>;
    contents?: Snippet;
    children: Snippet<[View]>;
  }
  const { overview, opening, contents, children }: Props = $props();

  // svelte-ignore state_referenced_locally (the page's data never changes)
  const choice = setChoice(new Choice(overview));
</script>

{#if choice.view}
  {@render opening?.(choice.view)}
  <MachineBar {contents} />
  {@render children(choice.view)}
{:else}
  <p>
    This page draws every number from a real measurement, and it has none yet.
    <a href={link('/submit/')}>Measure your machine and add the first result</a>: it takes a minute.
    If you already have a result file, you can read with it now; it stays in your browser.
  </p>
  <RunDrop label="Choose a result file" onruns={(runs) => choice.chooseLast(runs)} />
  <MachineNotices />
{/if}
