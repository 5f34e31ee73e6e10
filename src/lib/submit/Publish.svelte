<script lang="ts">
  import { REPOSITORY } from '$lib/data/site.ts';
  import { explainerLink, link, resultLink } from '$lib/ui/links.ts';
  import DraftForm from './DraftForm.svelte';
  import { tray } from './tray.svelte.ts';

  const { writable }: { writable: boolean } = $props();

  let consented = $state(false);
  let receipts: HTMLElement;

  const waiting = $derived(tray.drafts.filter(({ inGallery }) => !inGallery));
  const isReady = $derived(consented && waiting.every(({ reading }) => reading.ok));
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
        <button class="button primary" disabled={!isReady}>
          Submit {several ? `${waiting.length} results` : 'the result'}
        </button>
        <span class="small muted">to the <code>results</code> folder on this computer</span>
      </div>
    {:else if REPOSITORY}
      <p class="small muted">
        GitHub opens with the form filled in, and needs an account. A workflow checks the result and
        answers you there; it appears here once a maintainer has merged it. Or download the file,
        and add it to <code>results/measured/</code> in a pull request to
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
  {#each tray.drafts.filter(({ inGallery }) => inGallery) as draft (draft)}
    <p class="notice good">
      <strong>
        {draft.source} is {draft.status === 'stored' ? 'now' : 'already'} in the gallery.
      </strong>
      See <a href={resultLink(draft.run.id)}>its page</a>,
      <a href={explainerLink(draft.run.id)}>the explainer drawn from it</a>, or
      <a href={link('/gallery/')}>everyone’s</a>.
    </p>
  {/each}
</div>

<style>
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
  .notice {
    overflow-wrap: anywhere;
  }
</style>
