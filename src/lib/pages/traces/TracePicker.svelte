<!-- Chooses a trace part by part. -->
<script lang="ts">
  import type { TraceSummary } from '$lib/domain/trace/path.ts';
  import { optionsFor, PART_IDS, PARTS } from './side-by-side.ts';

  interface Props {
    letter: string;
    index: TraceSummary[];
    value: TraceSummary;
    onchange: (id: string) => void;
  }
  const { letter, index, value, onchange }: Props = $props();
</script>

<div class="screen-only" role="group" aria-label="Trace {letter}">
  <b aria-hidden="true">{letter}</b>
  {#each PART_IDS as part (part)}
    {const options = $derived(optionsFor(index, value, part))}
    <select
      aria-label="{PARTS[part].label} of trace {letter}"
      value={value[part]}
      onchange={({ currentTarget }) => onchange(options[currentTarget.selectedIndex]?.id ?? '')}
    >
      {#each options as { value, label } (value)}<option {value}>{label}</option>{/each}
    </select>
  {/each}
</div>

<style>
  div {
    display: grid;
    flex: 1 1 100%;
    grid-template-columns: 0.8rem minmax(0, 4fr) minmax(0, 5fr);
    align-items: center;
    gap: 0.3rem;
  }
  b {
    grid-row: span 2;
  }
  @media (width >= 46rem) {
    div {
      grid-template-columns: 1rem repeat(2, minmax(0, 3fr)) minmax(0, 2fr) minmax(0, 3fr);
    }
    b {
      grid-row: auto;
    }
  }
</style>
