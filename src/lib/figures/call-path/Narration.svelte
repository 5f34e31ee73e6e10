<!-- What is happening at the cursor. Every stage is laid out in one cell, so nothing moves; in print they are a list. -->
<script lang="ts">
  import { NOTES } from '$lib/domain/trace/notes.ts';
  import type { Mark, Path } from '$lib/domain/trace/path.ts';
  import FunctionName from './FunctionName.svelte';
  import { describeMark, type Leg } from './walk.ts';
  import { instructionCount, instructionName, TONES } from './words.ts';

  interface Props {
    path: Path;
    legs: Leg[];
    current: number;
    /** The instruction to tell of. Null tells of its whole stage. */
    at: number | null;
    /** What the samples say of that instruction. */
    sampled: string;
    /** Whether a screen reader should hear each change. */
    aloud: boolean;
    onpick: (at: number) => void;
  }
  const { path, legs, current, at, sampled, aloud, onpick }: Props = $props();

  /** The instructions shown on each side of the cursor's. */
  const AROUND = [-2, -1, 0, 1, 2];
  const MOST_NOTED = 5;
  const MOST_NAMED = 4;
</script>

<div class="narration" aria-live={aloud ? 'polite' : 'off'}>
  {#each legs as { name, from, to, says, functions, notable }, place (place)}
    <div class={['leg', { waiting: place !== current || at !== null }]}>
      <p>
        <b>{place + 1}. {name}</b> <small>{instructionCount(to - from)}</small><br />{says}
      </p>
      <p class="functions screen-only">
        {#each functions.slice(0, MOST_NAMED) as name (name)}<FunctionName {path} {name} />{/each}
        {#if functions.length > MOST_NAMED}<small>
            and {functions.length - MOST_NAMED} more
          </small>{/if}
      </p>
      <div class="notable screen-only">
        {#each notable.slice(0, MOST_NOTED) as { at: its, note } (its)}
          {const mark = $derived(path.marks[its] as Mark)}
          <button type="button" data-tone={TONES[mark.purpose]} onclick={() => onpick(its)}>
            <code>{instructionName(mark)}</code>
            {NOTES[note].name}
          </button>
        {/each}
      </div>
    </div>
  {/each}
  {#if at !== null}
    {const mark = $derived(path.marks[at] as Mark)}
    {const { name, says } = $derived(describeMark(path, mark))}
    <div class="instruction screen-only">
      <div class="tape" aria-hidden="true">
        {#each AROUND as offset (offset)}
          {const near = $derived(path.marks[at + offset])}
          <span class={{ here: offset === 0, near }} data-tone={near && TONES[near.purpose]}>
            {near && (offset === 0 ? instructionName(near) : near.mnemonic)}
          </span>
        {/each}
      </div>
      <p>
        <small>in</small>
        <FunctionName {path} name={mark.function} /><br />
        <b data-tone={TONES[mark.purpose]}>{name}.</b>
        {says}
        <small>{sampled}</small>
      </p>
    </div>
  {/if}
</div>

<style>
  .narration {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    min-height: 8.5rem;
    font-size: var(--text-s);
  }
  .narration > div {
    grid-area: 1 / 1;
  }
  p {
    margin: 0 0 0.2rem;
  }
  small {
    color: var(--muted);
    font-size: var(--text-xs);
  }
  .functions {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: 0.8rem;
    color: var(--muted);
  }
  .notable {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3rem;
  }
  button {
    min-height: 1.6rem;
    padding: 0 0.5rem;
    border: 1px solid var(--rule);
    border-left: 4px solid var(--tone);
    border-radius: 0.3rem;
    background: none;
    font-size: var(--text-xs);
  }
  button:hover {
    background: var(--sunken);
  }
  button code {
    padding: 0;
    background: none;
    font-size: 0.75rem;
    font-weight: 700;
  }
  .tape {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr)) minmax(7.5rem, 1.5fr) repeat(
        2,
        minmax(0, 1fr)
      );
    gap: 2px;
    margin-bottom: 0.2rem;
    color: var(--muted);
    font: 0.75rem/1.6rem var(--mono);
    text-align: center;
    white-space: nowrap;
  }
  .near {
    overflow: hidden;
    border-top: 4px solid var(--tone);
  }
  .here {
    background: color-mix(in srgb, var(--tone) 22%, var(--surface));
    color: var(--ink);
    font-weight: 700;
  }
  @media screen {
    .waiting {
      visibility: hidden;
    }
  }
  /* On a phone the longest stage would leave a gulf under the others. */
  @media screen and (width < 46rem) {
    .waiting {
      display: none;
    }
  }
  @media print {
    .narration {
      display: block;
      columns: 2;
    }
    .leg {
      break-inside: avoid;
    }
  }
</style>
