<!-- The few instructions around the cursor, which is on the middle one. -->
<script lang="ts">
  import type { Path } from '$lib/domain/trace/path.ts';
  import FunctionName from './FunctionName.svelte';
  import { instructionName, toneOf } from './marks.ts';

  interface Props {
    label: string;
    path: Path;
    /** The place in the path of what is this far from the cursor; nothing leaves the line empty. */
    placeAt: (offset: number) => number | null | undefined;
  }
  const { label, path, placeAt }: Props = $props();
</script>

<ol class="plain" aria-label={label}>
  {#each [-2, -1, 0, 1, 2] as offset (offset)}
    {const mark = $derived(path.marks[placeAt(offset) ?? -1])}
    <li class={{ here: offset === 0 }} data-tone={mark && toneOf(mark)}>
      {#if mark}
        <code>{instructionName(mark)}</code>
        <span><FunctionName {path} name={mark.function} /></span>
      {/if}
    </li>
  {/each}
</ol>

<style>
  li {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    height: 1.6rem;
    padding-inline: 0.4rem;
    border-left: 4px solid var(--tone, transparent);
    white-space: nowrap;
  }
  .here {
    background: var(--sunken);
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
  span {
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
  }
</style>
