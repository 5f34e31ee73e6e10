<!-- Stays at the top while reading: where you are going, and whose run the examples are from. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import RunDrop from '../RunDrop.svelte';
  import { getChoice } from './choice.svelte.ts';
  import MachineNotices from './MachineNotices.svelte';
  import MachinePicker from './MachinePicker.svelte';

  const { contents }: { contents?: Snippet } = $props();

  const choice = getChoice();
  let open = $state(false);
</script>

<svelte:window
  onkeydown={({ key }) => key === 'Escape' && (open = false)}
  onclick={({ target }) => (target as Element).closest('a') && (open = false)}
/>

<div class="bar wide screen-only">
  <div class="row">
    {#if contents}
      <details bind:open>
        <summary class="button" aria-label="Contents"><i></i><span>Contents</span></summary>
        {#if open}<nav aria-label="Jump to a section">{@render contents()}</nav>{/if}
      </details>
    {/if}
    <span class="about" aria-hidden="true">Examples from</span>
    {#if choice.view}<MachinePicker view={choice.view} />{/if}
    <RunDrop compact label="Your run" onruns={(runs) => choice.chooseLast(runs)} />
  </div>
  <MachineNotices />
</div>

<style>
  .bar {
    position: sticky;
    top: 0;
    z-index: 5;
    margin: 0 calc(-1 * var(--gutter)) 1rem;
    padding: 0.5rem var(--gutter);
    background: var(--paper);
    box-shadow: 0 6px 6px -3px var(--paper);
  }
  .row {
    display: flex;
    justify-content: center;
    gap: 0.5rem;
  }
  details {
    margin-right: auto;
  }
  .about {
    align-self: center;
    color: var(--muted);
    font-size: var(--text-s);
  }
  .row :global(select) {
    flex: 100 1 0;
    margin-left: 0;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  i {
    width: 0.85rem;
    height: 0.75rem;
    background: repeating-linear-gradient(currentColor 0 2px, transparent 2px 5px);
  }
  nav,
  .bar > :global(.notice) {
    border: 1px solid var(--neutral);
    border-radius: var(--radius);
  }
  /* At the foot, clear of the title of the figure that a link has led to. */
  .bar > :global(.notice) {
    position: fixed;
    inset: auto 1rem 0;
    max-width: var(--column);
    margin-inline: auto;
    box-shadow: 0 4px 18px #0003;
  }
  nav {
    position: absolute;
    top: 100%;
    width: min(20rem, 100vw - 2rem);
    max-height: 80vh;
    overflow: auto;
    padding: 0.6rem 1rem;
    background: var(--surface);
  }
  @media (width < 34rem) {
    summary span {
      display: none;
    }
    .about {
      width: min-content;
      font-size: var(--text-xs);
      line-height: 1.1;
    }
  }
</style>
