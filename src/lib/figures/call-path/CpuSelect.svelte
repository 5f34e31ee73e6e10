<script lang="ts">
  import type { TraceSummary } from '$lib/domain/trace/path.ts';
  import type { CpuId } from '$lib/domain/trace/set.ts';
  import { cpuOptions } from './traces.ts';

  interface Props {
    among: TraceSummary[];
    value: CpuId | undefined;
    onchange: (cpu: CpuId) => void;
  }
  const { among, value, onchange }: Props = $props();
</script>

<select
  class="screen-only"
  aria-label="Traced CPU"
  {value}
  onchange={({ currentTarget }) => onchange(currentTarget.value as CpuId)}
>
  {#each cpuOptions(among) as { value, label } (value)}<option {value}>{label}</option>{/each}
</select>
