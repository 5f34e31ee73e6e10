<!-- Chooses a trace part by part. Where a part rules out the others, they move to the nearest that exists. -->
<script lang="ts">
  import { withChange } from '$lib/figures/call-path/traces.ts';
  import type { TraceSummary } from '$lib/domain/trace/path.ts';
  import type { TraceKey } from '$lib/domain/trace/set.ts';
  import { PART_IDS, PARTS } from './side-by-side.ts';

  interface Props {
    letter: string;
    index: TraceSummary[];
    value: TraceSummary;
    onchange: (id: string) => void;
  }
  const { letter, index, value, onchange }: Props = $props();

  /** Each CPU has its own mitigations to switch off. */
  function options(part: keyof TraceKey) {
    const offered = part === 'setting' ? index.filter(({ cpu }) => cpu === value.cpu) : index;
    return [...new Map(offered.map((trace) => [trace[part], PARTS[part].nameOf(trace)]))];
  }
</script>

<div class="screen-only" role="group" aria-label="Trace {letter}">
  <b aria-hidden="true">{letter}</b>
  {#each PART_IDS as part (part)}
    <select
      aria-label="{PARTS[part].label} of trace {letter}"
      value={value[part]}
      onchange={({ currentTarget }) =>
        onchange(withChange(index, value, { [part]: currentTarget.value })?.id ?? value.id)}
    >
      {#each options(part) as [id, name] (id)}<option value={id}>{name}</option>{/each}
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
      grid-template-columns: 1rem minmax(0, 3fr) minmax(0, 2fr) repeat(2, minmax(0, 3fr));
    }
    b {
      grid-row: auto;
    }
  }
</style>
