<!-- One click copies the result and opens GitHub's form, which is filled in if the result fits a link. -->
<script lang="ts">
  import type { Run } from '$lib/domain/result/schema.ts';
  import { issueFor } from './github.ts';

  interface Props {
    repository: string;
    /** Null until it may be sent. */
    run: Run | null;
    primary: boolean;
  }
  const { repository, run, primary }: Props = $props();

  const issue = $derived(run && issueFor(repository, run));
  /** Null until the click, and again once what was copied is out of date. */
  let copied: boolean | null = $derived(issue && null);

  async function open() {
    if (!issue) return;
    // A page may write to the clipboard only while it has the focus, so the new tab waits.
    try {
      await navigator.clipboard.writeText(issue.toPaste);
      copied = true;
    } catch {
      copied = false;
    }
    if (copied || issue.address !== issue.blank) window.open(issue.address, '_blank', 'noreferrer');
  }
</script>

<button type="button" class={['button', { primary }]} disabled={!issue} onclick={open}>
  Submit on GitHub
</button>
<div role="status">
  {#if issue && copied !== null}
    {copied ? 'Copied.' : 'The browser would not copy it: copy what would be published, above.'}
    If no form opened with the result in it, paste it into
    <a href={issue.blank} target="_blank" rel="noreferrer">GitHub’s form</a>.
  {:else if issue && issue.address === issue.blank}
    It copies the result and opens GitHub’s form. Paste it there.
  {/if}
</div>

<style>
  div {
    flex-basis: 100%;
    order: 1;
  }
</style>
