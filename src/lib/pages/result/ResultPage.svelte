<script lang="ts">
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';
  import RunDrop from '$lib/figures/RunDrop.svelte';
  import { address } from '$lib/ui/address.svelte.ts';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';
  import { idsIn } from '$lib/figures/runs/links.ts';
  import LoadFailed from '$lib/figures/runs/LoadFailed.svelte';
  import Missing from '$lib/figures/runs/Missing.svelte';
  import { fetchInContext } from './context.ts';
  import RunView from './RunView.svelte';

  const DESCRIPTION = 'One run of the benchmark: its figures, its machine and where it stands.';

  const id = $derived(address.parameters && (idsIn(address.parameters.id?.[0] ?? '')[0] ?? ''));
  const fetched = new Fetched(() => {
    void ownRuns.keptIds;
    return id === null ? null : fetchInContext(id);
  });
  const found = $derived(fetched.failed ? null : fetched.value);
</script>

{#if found?.run}
  {#key found.run.id}<RunView {...found} />{/key}
{:else if found}
  <Page title={id ? 'No such result' : 'Which result?'} description={DESCRIPTION}>
    {#snippet lead()}
      <a href={link('/gallery/')}>Choose one in the gallery</a>, or open a result file of your own.
    {/snippet}
    {#if id}<Missing {id} entries={found.entries} />{/if}
    <RunDrop
      onruns={(runs) =>
        runs.some((run) => run.id === id) || address.change({ id: [runs[0]?.id ?? ''] })}
    />
  </Page>
{:else}
  <Page title="A result" description={DESCRIPTION}>
    {#if fetched.failed}<LoadFailed retry={fetched.retry} />{/if}
    <noscript>
      <p>
        This page needs JavaScript. <a href={link('/gallery/')}>The gallery</a> shows its ranking without.
      </p>
    </noscript>
  </Page>
{/if}
