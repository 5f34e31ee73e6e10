<script lang="ts">
  import { REPOSITORY } from '$lib/data/site.ts';
  import DraftForm from './DraftForm.svelte';
  import Receipt from './Receipt.svelte';
  import { tray } from './tray.svelte.ts';

  const { writable }: { writable: boolean } = $props();

  let receipts: HTMLElement;

  const waiting = $derived(tray.drafts.filter(({ inGallery }) => !inGallery));
  const consented = $derived(waiting.every((draft) => draft.consented));
  const consent = (given: boolean) => waiting.forEach((draft) => (draft.consented = given));
  const isReady = $derived(consented && waiting.every(({ reading }) => reading.ok));
  const sending = $derived(waiting.some(({ status }) => status === 'sending'));
  const several = $derived(waiting.length > 1);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    await tray.sendAll();
    // The button that had the focus is gone.
    if (waiting.length === 0) receipts.focus();
  }
</script>

{#if waiting.length > 0}
  <form onsubmit={submit}>
    <label class="consent">
      <input type="checkbox" bind:checked={() => consented, consent} />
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

    {#each waiting as draft (draft)}<DraftForm {draft} {writable} />{/each}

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
        GitHub needs an account. A workflow checks the result and answers you there, and it appears
        here once a maintainer has merged it.
      </p>
    {:else}
      <p class="small muted">
        This copy of the site takes no submissions. Send the file to whoever keeps it, or store it
        yourself with <code>npm run -s results -- add FILE</code>.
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
