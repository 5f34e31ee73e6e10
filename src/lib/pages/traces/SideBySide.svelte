<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import { LoadedPaths } from '$lib/figures/call-path/loaded-paths.svelte.ts';
  import LoadNotice from '$lib/figures/call-path/LoadNotice.svelte';
  import type { Traces } from '$lib/figures/call-path/traces.ts';
  import TraceSource from '$lib/figures/call-path/TraceSource.svelte';
  import { control } from '$lib/ui/address.svelte.ts';
  import { indexIn, words } from '$lib/ui/codec.ts';
  import AlignedPair from './AlignedPair.svelte';
  import { functionCounts, pairTitle, usualPair } from './side-by-side.ts';
  import TracePicker from './TracePicker.svelte';

  const { traces }: { traces: Traces } = $props();

  const choices = [control('a', words()), control('b', words())];
  const rest = control('side-by-side.at', indexIn(Infinity, -1));

  const find = (id: string | undefined) => traces.index.find((trace) => trace.id === id);
  const wanted = $derived(
    usualPair(traces.index).map((usual, side) => find(choices[side]?.value) ?? usual)
  );
  const unknown = $derived(choices.map(({ value }) => value).filter((id) => id && !find(id)));
  const loaded = new LoadedPaths(
    () => wanted,
    () => traces.paths
  );
  const [a, b] = $derived(loaded.value);

  function choose(side: number, id: string) {
    const choice = choices[side];
    if (choice) choice.value = id;
    rest.value = -1;
  }
</script>

{#if a && b}
  <Figure
    name="side-by-side"
    title={pairTitle(a, b)}
    table={{ columns: ['Function', 'Instructions in A', 'In B'], rows: functionCounts(a, b) }}
  >
    {#snippet controls()}
      {#each wanted as value, side (side)}
        <TracePicker
          letter={side === 0 ? 'A' : 'B'}
          index={traces.index}
          {value}
          onchange={(id) => choose(side, id)}
        />
      {/each}
    {/snippet}
    {#each unknown as id, place (place)}
      <p class="notice bad" role="alert">
        There is no trace called “{id}”, so another stands in. Choose one above.
      </p>
    {/each}
    <LoadNotice {loaded} />
    <AlignedPair {a} {b} {rest} />
    {#snippet caption()}
      A: <TraceSource path={a} /> B: <TraceSource path={b} /> What both run is faint, and a gap is what
      only the other runs. Two kernels are lined up by the names of their functions and instructions.
    {/snippet}
  </Figure>
{/if}
