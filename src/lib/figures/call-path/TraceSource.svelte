<!-- The start of a caption: which kernel was traced on which CPU, and where the data is. -->
<script lang="ts">
  import { dataAddress } from '$lib/data/client.ts';
  import { recordedFile } from '$lib/data/trace-files.ts';
  import type { Path } from '$lib/domain/trace/path.ts';
  import BasisTag from '../BasisTag.svelte';
  import { traceName } from './words.ts';

  const { path }: { path: Path } = $props();
</script>

<BasisTag basis="traced" />&nbsp;<a href={dataAddress(recordedFile(path.id))} rel="external">
  {traceName(path)}
</a>.
