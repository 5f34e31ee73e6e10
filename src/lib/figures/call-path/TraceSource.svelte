<!-- Which kernel was traced on which CPU, and where the data is. -->
<script lang="ts">
  import { dataAddress } from '$lib/data/client.ts';
  import { recordedFile } from '$lib/data/trace-files.ts';
  import { traceId, type TraceKey } from '$lib/domain/trace/set.ts';
  import BasisTag from '../BasisTag.svelte';
  import { traceName } from './outline.ts';

  const { trace }: { trace: TraceKey } = $props();
</script>

<BasisTag basis="traced" />&nbsp;<a href={dataAddress(recordedFile(traceId(trace)))} rel="external">
  {traceName(trace)}
</a>.
