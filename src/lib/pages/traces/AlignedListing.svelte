<!-- The few instructions around the cursor, in both traces. -->
<script lang="ts">
  import FunctionName from '$lib/figures/call-path/FunctionName.svelte';
  import { instructionName, TONES } from '$lib/figures/call-path/words.ts';
  import type { Aligned } from '$lib/domain/trace/align.ts';
  import { describeCause } from '$lib/domain/trace/names.ts';
  import type { Path } from '$lib/domain/trace/path.ts';

  const { paths, aligned, at }: { paths: Path[]; aligned: Aligned[]; at: number } = $props();

  const AROUND = [-2, -1, 0, 1, 2, 3, 4];
</script>

<div class="listing">
  {#each paths as path, side (side)}
    <ol class="plain" aria-label="Trace {'AB'[side]} around the cursor">
      {#each AROUND as offset (offset)}
        {const pair = $derived(aligned[at + offset])}
        {const mark = $derived(path.marks[pair?.[side] ?? -1])}
        <li
          class={{ here: offset === 0, mark, alone: mark && pair?.[1 - side] === null }}
          data-tone={mark && TONES[mark.purpose]}
        >
          {#if mark}
            <code>{instructionName(mark)}</code>
            <span class="function"><FunctionName {path} name={mark.function} /></span>
            {#if mark.cause}<small>{describeCause(mark.cause).name}</small>{/if}
          {/if}
        </li>
      {/each}
    </ol>
  {/each}
</div>

<style>
  .listing {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.5rem;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    height: 1.6rem;
    padding-inline: 0.4rem;
    border-left: 4px solid transparent;
    white-space: nowrap;
  }
  .mark {
    border-color: var(--tone);
  }
  .alone {
    background: color-mix(in srgb, var(--tone) 13%, var(--surface));
  }
  .here {
    box-shadow: inset 0 0 0 1px var(--ink);
  }
  li code {
    flex: none;
    min-width: min(5.5rem, 12vw);
    padding: 0;
    background: none;
    font-size: 0.75rem;
    font-weight: 700;
  }
  .function {
    flex: 1;
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
  }
  small {
    color: var(--tone-text);
    font-size: var(--text-xs);
  }
  @media (width < 46rem) {
    small {
      display: none;
    }
  }
</style>
