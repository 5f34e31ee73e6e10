<!-- Stays at the top while reading: where you are going, and which machine this is about. -->
<script lang="ts">
  import RunDrop from '$lib/figures/RunDrop.svelte';
  import MachinePicker from '$lib/figures/chosen/MachinePicker.svelte';
  import { getChoice } from '$lib/figures/chosen/choice.svelte.ts';
  import Contents from './Contents.svelte';
  import MachineNotices from '$lib/figures/chosen/MachineNotices.svelte';

  const choice = getChoice();
  let open = $state(false);
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && (open = false)} />

<div class="bar screen-only">
  <div class="row">
    <details bind:open>
      <summary class="button" aria-label="Chapters"><i></i><span>Chapters</span></summary>
      <nav aria-label="Jump to a chapter"><Contents onfollow={() => (open = false)} /></nav>
    </details>
    <span class="about" aria-hidden="true">Drawn from</span>
    <MachinePicker />
    <RunDrop compact label="Your file" onruns={(runs) => choice.chooseLast(runs)} />
  </div>
  <MachineNotices />
</div>

<style>
  .bar {
    position: sticky;
    top: 0;
    z-index: 5;
    margin-inline: calc(-1 * var(--gutter));
    padding: 0.5rem var(--gutter);
    background: var(--paper);
    box-shadow: 0 6px 6px -3px var(--paper);
  }
  .row {
    display: flex;
    gap: 0.5rem;
  }
  .about {
    align-self: center;
    margin-left: auto;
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
    width: 16rem;
    padding: 0.6rem 1rem;
    background: var(--surface);
  }
  @media (width < 34rem) {
    span {
      display: none;
    }
  }
</style>
