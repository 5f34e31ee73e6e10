<!-- What the reader must know about the machine that a link, or their own choice, has led to. -->
<script lang="ts">
  import FetchOtherHalf from '../FetchOtherHalf.svelte';
  import { linkRemark } from './sharing.ts';
  import { getChoice } from './choice.svelte.ts';

  const choice = getChoice();
  const { lookup } = choice;

  const problem = $derived(
    lookup.failed
      ? 'The site’s data did not load. Check your connection, then reload the page.'
      : lookup.value?.isMissing &&
          'The link names a machine that is not in this gallery, so this is the default one. It may have been withdrawn or cut short, or be a file kept in someone else’s browser.'
  );
  const remark = $derived(choice.view && linkRemark([choice.view.run]));
  const unfetched = $derived(lookup.value?.unfetched);
  const said = $derived(problem || remark || unfetched?.id);
  let dismissed: typeof said = $state();
</script>

{#if said && said !== dismissed}
  <div class={['notice', { bad: problem }]} role={problem ? 'alert' : 'status'}>
    {#if problem || remark}{said}{:else if unfetched}<FetchOtherHalf half={unfetched} />{/if}
    <button type="button" class="text-button" onclick={() => (dismissed = said)}>Dismiss</button>
  </div>
{/if}

<style>
  div > :global(p) {
    margin: 0;
    padding: 0;
  }
</style>
