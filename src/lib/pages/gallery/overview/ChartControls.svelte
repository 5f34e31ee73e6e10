<script lang="ts">
  import { probeLabel } from '$lib/domain/result/probes.ts';
  import { HEADLINE } from '$lib/domain/result/headline.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { DIMENSIONS, GROUPINGS, type Grouping } from '$lib/domain/crowd/listing/dimensions.ts';
  import { groupProbes } from '$lib/domain/result/probe-groups.ts';
  import type { Change, GalleryState } from '../browse/state.ts';
  import { UNITS } from '$lib/domain/crowd/words.ts';

  const { state, probes, change }: { state: GalleryState; probes: string[]; change: Change } =
    $props();
</script>

<label>
  <span class="muted">Cost of</span>
  <select
    value={state.probe}
    onchange={({ currentTarget }) => change({ probe: currentTarget.value, mine: null })}
  >
    {#each groupProbes([HEADLINE, state.probe, ...probes]) as { heading, ids } (heading)}
      <optgroup label={heading}>
        {#each ids as id (id)}<option value={id}>{probeLabel(id)}</option>{/each}
      </optgroup>
    {/each}
  </select>
</label>
<label>
  <span class="muted">by</span>
  <select
    value={state.by}
    onchange={({ currentTarget }) => change({ by: currentTarget.value as Grouping })}
  >
    {#each GROUPINGS as by (by)}
      <option value={by}>{by === 'cpu' ? DIMENSIONS.cpu : DIMENSIONS[by].toLowerCase()}</option>
    {/each}
  </select>
</label>
<Segmented
  label="Unit"
  options={UNITS}
  value={state.unit}
  onchange={(unit) => change({ unit, mine: null })}
/>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    white-space: nowrap;
  }
  label:first-of-type select {
    width: 14rem;
  }
</style>
