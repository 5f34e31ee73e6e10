<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import { Fetched } from '$lib/data/fetched.svelte.ts';
  import { fetchPath } from '$lib/data/trace-client.ts';
  import { limitsBetween } from '$lib/domain/trace/limits.ts';
  import type { TraceSummary } from '$lib/domain/trace/path.ts';
  import TraceSource from '$lib/figures/call-path/TraceSource.svelte';
  import LoadFailed from '$lib/figures/runs/LoadFailed.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn, words } from '$lib/ui/codec.ts';
  import { functionTable, pairTitle, substitutesBetween, USUAL_PAIR } from './side-by-side.ts';
  import TracePicker from './TracePicker.svelte';

  const { index }: { index: TraceSummary[] } = $props();

  const choices = [control('a', words()), control('b', words())];
  const cursor = control('side-by-side.at', indexIn(Infinity, -1));

  const find = (id: string | undefined) => index.find((trace) => trace.id === id);
  const [a, b] = $derived(USUAL_PAIR.map((id, side) => find(choices[side]?.value) ?? find(id)));
  const unknown = $derived(choices.map(({ value }) => value).filter((id) => id && !find(id)));

  const fetched = new Fetched(() =>
    a && b ? Promise.all([import('./AlignedPair.svelte'), fetchPath(a.id), fetchPath(b.id)]) : null
  );
  /** Null while what has been fetched is of another pair. */
  const loaded = $derived(
    fetched.value?.[1].id === a?.id && fetched.value?.[2].id === b?.id ? fetched.value : null
  );

  function choose(side: number, id: string) {
    const choice = choices[side];
    if (choice) choice.value = id;
    cursor.value = -1;
  }
</script>

{#if a && b}
  <Figure
    name="side-by-side"
    title={pairTitle(a, b)}
    table={loaded ? functionTable(loaded[1], loaded[2]) : undefined}
  >
    {#snippet controls()}
      <TracePicker letter="A" {index} value={a} onchange={(id) => choose(0, id)} />
      <TracePicker letter="B" {index} value={b} onchange={(id) => choose(1, id)} />
    {/snippet}
    {#each unknown as id, place (place)}
      <p class="notice bad" role="alert">No trace is called “{id}”, so the usual one is shown.</p>
    {/each}
    <div class="pair">
      {#if loaded}
        {const [{ default: AlignedPair }, first, second] = $derived(loaded)}
        <AlignedPair a={first} b={second} {cursor} />
      {:else if fetched.failed}
        <LoadFailed what="That trace" retry={fetched.retry} />
      {/if}
      <noscript>Drawing the instructions takes JavaScript.</noscript>
    </div>
    {#each substitutesBetween(a, b) as says (says)}<p class="notice">{says}</p>{/each}
    {#each limitsBetween(a, b) as { name, says } (name)}<p class="notice">{says}</p>{/each}
    {#snippet caption()}
      Each mark is an instruction: deeper calls sit lower, and those that both traces run are faint.
    {/snippet}
    {#snippet sources()}
      A: <TraceSource trace={a} /> B: <TraceSource trace={b} /> Two kernels are lined up by the names
      of their functions and instructions. User space is drawn too, but counted only for a call that never
      leaves it.
    {/snippet}
  </Figure>
{/if}

<style>
  .pair {
    min-height: 31rem;
  }
  .notice {
    margin-block: 0.5rem 0;
  }
</style>
