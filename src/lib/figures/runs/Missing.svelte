<!-- Why a link's result is not here, and the one that was probably meant. -->
<script lang="ts">
  import { resultLink } from '$lib/data/run-links.ts';
  import { entryTitle, type Entry } from '$lib/domain/crowd/listing/entries.ts';

  const { id, entries }: { id: string; entries: Entry[] } = $props();

  // A cut-off or mistyped id still has one of its halves.
  const meant = $derived(
    id.length < 6
      ? undefined
      : entries.find(
          (entry) =>
            !entry.citation &&
            (entry.id.startsWith(id.slice(0, 8)) || entry.id.endsWith(id.slice(-8)))
        )
  );
</script>

<p class="notice">
  There is no result <code>{id.slice(0, 40)}</code> here.
  {#if meant}
    Did you mean <a href={resultLink(meant.id)}>{entryTitle(meant)}</a>?
  {:else}
    The link may be cut short, or the result withdrawn. If it was someone’s private file, it exists
    only in their browser: ask for the file and drop it on this page.
  {/if}
</p>
