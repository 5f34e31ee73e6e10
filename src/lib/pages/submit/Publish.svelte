<script lang="ts">
  import { REPOSITORY } from '$lib/data/site.ts';
  import DraftForm from './DraftForm.svelte';
  import Receipt from './Receipt.svelte';
  import { tray } from './tray.svelte.ts';

  const { writable }: { writable: boolean } = $props();

  let consented = $state(false);
  let receipts: HTMLElement;

  const waiting = $derived(tray.drafts.filter(({ inGallery }) => !inGallery));
  const isReady = $derived(consented && waiting.every(({ reading }) => reading.ok));
  const sending = $derived(waiting.some(({ status }) => status === 'sending'));
  const several = $derived(waiting.length > 1);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    await tray.sendAll();
    if (waiting.length > 0) return;
    consented = false;
    // The button that had the focus is gone.
    receipts.focus();
  }
</script>

{#if waiting.length > 0}
  <form onsubmit={submit}>
    <label class="consent">
      <input type="checkbox" bind:checked={consented} />
      <span>
        I made {several
          ? 'these measurements, and dedicate them'
          : 'this measurement, and dedicate it'}
        to the public domain under
        <a
          href="https://creativecommons.org/publicdomain/zero/1.0/"
          target="_blank"
          rel="noopener noreferrer"
        >
          CC0
        </a>.
      </span>
    </label>

    {#each waiting as draft (draft)}<DraftForm {draft} {consented} {writable} />{/each}

    {#if writable}
      <div class="controls">
        <button class="button primary" disabled={!isReady} aria-live="polite">
          {#if sending}Saving…{:else}Submit {several
              ? `${waiting.length} results`
              : 'the result'}{/if}
        </button>
        <span class="small muted">to the <code>results</code> folder on this computer</span>
      </div>
    {:else if REPOSITORY}
      <p class="small muted">
        GitHub needs an account. A workflow checks the result and answers you there; it appears here
        once a maintainer has merged it. Or download the file, and add it to <code>
          results/measured/
        </code>
        in a pull request to
        <a href="https://github.com/{REPOSITORY}">{REPOSITORY}</a>.
      </p>
    {:else}
      <p class="small muted">
        This copy of the site cannot take submissions. Download the file and send it to whoever
        keeps the site, or add it to <code>results/measured/</code> in the project yourself:
        <code>npm run -s results -- add FILE</code>.
      </p>
    {/if}
  </form>
{/if}

<div role="status" tabindex="-1" bind:this={receipts}>
  {#each tray.drafts.filter(({ status }) => status === 'stored' || status === 'duplicate') as draft (draft)}
    <Receipt {draft} />
  {/each}
</div>

<style>
  /* Figures arrive late above the form. With no scroll anchor up there, the form stays put. */
  :global(.prose > :has(~ form:focus-within)) {
    overflow-anchor: none;
  }
  .consent {
    display: flex;
    gap: 0.6rem;
  }
  input {
    flex: none;
    width: 1.5rem;
    height: 1.5rem;
    margin: 0;
  }
</style>
