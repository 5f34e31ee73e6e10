<!-- The bar that stays at the top of the page, with its contents and the choice of machine. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import RunDrop from '../RunDrop.svelte';
  import { getChoice } from './choice.svelte.ts';
  import MachineNotices from './MachineNotices.svelte';
  import MachinePicker from './MachinePicker.svelte';

  const { contents }: { contents?: Snippet } = $props();

  const choice = getChoice();
  let open = $state(false);
  let isSearching = $state(false);
  let searchButton: HTMLElement;

  function endSearch(): void {
    if (isSearching) searchButton.focus({ preventScroll: true });
    isSearching = false;
  }
</script>

<svelte:window
  onkeydown={({ key }) => {
    if (key !== 'Escape') return;
    open = false;
    endSearch();
  }}
  onclick={({ target }) => (target as Element).closest('a') && (open = false)}
/>

<div class="bar wide screen-only">
  <div class="row">
    {#if contents}
      <details class="contents" name="bar" bind:open>
        <summary class="button" aria-label="Contents"><i></i><span>Contents</span></summary>
        {#if open}<nav class="panel" aria-label="Jump to a section">{@render contents()}</nav>{/if}
      </details>
    {/if}
    <span class="about" aria-hidden="true">Numbers for</span>
    {#if choice.view}<MachinePicker view={choice.view} />{/if}
    <details name="bar" bind:open={isSearching}>
      <summary class="button" aria-label="Find a CPU by name" bind:this={searchButton}>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <circle cx="6.5" cy="6.5" r="5" /><path d="M10 10l5 5" />
        </svg>
        <span>Find yours</span>
      </summary>
      {#if isSearching}
        <div class="panel search">
          {#await import('./MachineSearch.svelte') then { default: MachineSearch }}
            <MachineSearch onchosen={endSearch} />
          {:catch}
            The search did not load. Check your connection, then reload the page.
          {/await}
        </div>
      {/if}
    </details>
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
  .contents {
    margin-right: auto;
  }
  .about {
    align-self: center;
    color: var(--muted);
    font-size: var(--text-s);
  }
  summary::-webkit-details-marker {
    display: none;
  }
  i {
    width: 0.85rem;
    height: 0.75rem;
    background: repeating-linear-gradient(currentColor 0 2px, transparent 2px 5px);
  }
  svg {
    width: 0.9rem;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
  }
  .panel,
  .bar > :global(.notice) {
    border: 1px solid var(--neutral);
    border-radius: var(--radius);
  }
  /* A notice sits at the foot of the window, so that it cannot cover a linked figure's title. */
  .bar > :global(.notice) {
    position: fixed;
    inset: auto 1rem 0;
    max-width: var(--column);
    margin-inline: auto;
    box-shadow: 0 4px 18px #0003;
  }
  .panel {
    position: absolute;
    top: 100%;
    width: min(20rem, 100vw - 2rem);
    max-height: 80vh;
    overflow: auto;
    padding: 0.6rem 1rem;
    background: var(--surface);
  }
  .search {
    right: var(--gutter);
    width: min(30rem, 100vw - 2rem);
    padding-block: 1rem;
  }
  @media (width < 44rem) {
    .row {
      gap: 0.35rem;
    }
    .row :global(.button) {
      padding-inline: 0.65rem;
    }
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
