<!-- Someone else's figure for a whole call, drawn hollow among the measured bars. -->
<script lang="ts">
  import { percent, percentOf } from '$lib/charts/axes.ts';
  import type { CitedBeside } from '$lib/domain/crowd/listing/recent.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import RowHeading from './RowHeading.svelte';

  const { call, max }: { call: CitedBeside; max: number } = $props();
</script>

<div class="row">
  <RowHeading label={call.cpu} note={call.kind} cost={formatTime(call.ns)} />
  <span class="bar">
    <i class="hollow" style:width={percent(percentOf(max)(call.ns))}></i>
    <small class="muted">cited from <a href={call.url}>{call.study}</a></small>
  </span>
</div>

<style>
  .bar {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }
  i {
    flex: none;
    height: var(--bar-height);
    border-radius: 3px;
  }
  a {
    color: inherit;
  }
</style>
